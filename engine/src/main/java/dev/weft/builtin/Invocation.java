package dev.weft.builtin;

import dev.weft.data.Matrix;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a built-in as it runs: its arguments, with accessors that explain a wrong type, and its context. */
public final class Invocation extends Arguments<Value> {
    private final String builtin;
    private final CallContext context;
    private final Span span;

    public Invocation(
            String builtin,
            List<? extends @Nullable String> names,
            List<Value> values,
            CallContext context,
            Span span) {
        super(names, values);
        this.builtin = builtin;
        this.context = context;
        this.span = span;
    }

    public CallContext context() {
        return context;
    }

    public Workspace workspace() {
        return context.workspace();
    }

    public Span span() {
        return span;
    }

    public boolean has(String parameter) {
        return find(parameter) != null;
    }

    public Value value(String parameter) {
        Value value = find(parameter);
        if (value == null) {
            throw new ScriptError(builtin + " needs the argument `" + parameter + "`", "add " + parameter + "=...");
        }
        return value;
    }

    public Matrix matrix(String parameter) {
        if (value(parameter) instanceof Matrix matrix) {
            return matrix;
        }
        throw wrongType(parameter, "a matrix", "convert it with as.matrix");
    }

    public Scalar scalar(String parameter) {
        if (value(parameter) instanceof Scalar scalar) {
            return scalar;
        }
        throw wrongType(parameter, "a scalar", "take a single cell and convert it with as.scalar");
    }

    public double number(String parameter) {
        return scalar(parameter).asDouble();
    }

    public double number(String parameter, double absent) {
        return has(parameter) ? number(parameter) : absent;
    }

    public boolean flag(String parameter, boolean absent) {
        return has(parameter) ? scalar(parameter).convertTo(ValueType.BOOLEAN).asBoolean() : absent;
    }

    public String text(String parameter) {
        return scalar(parameter).text();
    }

    public String text(String parameter, String absent) {
        return has(parameter) ? text(parameter) : absent;
    }

    public ScriptError wrongType(String parameter, String expected, String advice) {
        return new ScriptError(
                builtin + " needs " + expected + " for `" + parameter + "`, but got "
                        + value(parameter).describe(),
                advice);
    }
}
