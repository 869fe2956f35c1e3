package dev.weft.builtin;

import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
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

    /** The built-in's name, for messages. */
    public String builtin() {
        return builtin;
    }

    /** Gives names to the arguments of a variadic built-in, by position. */
    public Invocation as(List<String> parameters) {
        if (size() > parameters.size()) {
            throw new ScriptError(
                    builtin + " got " + size() + " arguments, but takes at most " + parameters.size(),
                    "remove the extra ones");
        }
        return new Invocation(builtin, parameters.subList(0, size()), all(), context, span);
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

    public Matrix column(String parameter) {
        Matrix matrix = matrix(parameter);
        if (matrix.cols() != 1) {
            throw wrongType(parameter, "a column", "pick one, as in X[, 1], or transpose a row with t");
        }
        return matrix;
    }

    /** A column or a row. */
    public Matrix vector(String parameter) {
        Matrix matrix = matrix(parameter);
        return matrix.rows() == 1 ? matrix : column(parameter);
    }

    /** A vector with as many cells as another. */
    public Matrix vectorLike(String parameter, Matrix other) {
        Matrix vector = vector(parameter);
        if (vector.cells() != other.cells()) {
            throw mismatch(other, vector, "give `" + parameter + "` one cell for each value");
        }
        return vector;
    }

    /** A number of rows, columns or draws, truncated. */
    public int count(String parameter) {
        double count = number(parameter);
        if (!(count > -1 && count <= Matrix.MAX_STORED)) {
            throw new ScriptError(
                    builtin + " cannot have " + parameter + "=" + text(parameter),
                    "give a size from 0 to " + Matrix.MAX_STORED);
        }
        return (int) count;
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

    public ScriptError mismatch(Value one, Value other, String advice) {
        return new ScriptError(
                "the dimensions do not match for " + builtin + ": " + one.describe() + " and " + other.describe(),
                advice);
    }

    public ScriptError wrongType(String parameter, String expected, String advice) {
        return new ScriptError(
                builtin + " needs " + expected + " for `" + parameter + "`, but got "
                        + value(parameter).describe(),
                advice);
    }
}
