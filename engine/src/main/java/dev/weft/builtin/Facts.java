package dev.weft.builtin;

import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is known of the arguments of one call, and the parts of shape rules that several families share. */
public final class Facts extends Arguments<Fact> {
    public Facts(List<? extends @Nullable String> names, List<Fact> facts) {
        super(names, facts);
    }

    public static Facts of(Expr.Call call, Function<Expr, Fact> known) {
        List<@Nullable String> names = new ArrayList<>();
        List<Fact> facts = new ArrayList<>();
        for (Argument argument : call.arguments()) {
            names.add(argument.name());
            facts.add(known.apply(argument.value()));
        }
        return new Facts(names, facts);
    }

    /** Nothing is known of an argument that was left out. */
    public Fact fact(String parameter) {
        return Objects.requireNonNullElse(find(parameter), Fact.ANY);
    }

    /** The constant that a flag has, or null. */
    public @Nullable Boolean flag(String parameter, boolean absent) {
        if (!has(parameter)) {
            return absent;
        }
        Scalar constant = fact(parameter).constant();
        return constant == null ? null : constant.convertTo(ValueType.BOOLEAN).asBoolean();
    }

    /** The constant as a number, or NaN. */
    public double number(String parameter) {
        Scalar constant = fact(parameter).constant();
        return constant != null && constant.type().isNumeric() ? constant.asDouble() : Double.NaN;
    }

    /** The constant as a text, or the empty one. */
    public String text(String parameter) {
        Scalar constant = fact(parameter).constant();
        return constant == null ? "" : constant.text();
    }

    public static Fact matrixLike(Fact other) {
        return Fact.matrix(other.rows(), other.cols()).withDensity(other.density());
    }

    /** A matrix with the density that a kernel's choice of format gives for this many entries. */
    public static Fact matrixWith(long rows, long cols, double entries) {
        Fact matrix = Fact.matrix(rows, cols);
        boolean sparse = matrix.hasShape() && entries >= 0 && Matrix.prefersSparse(rows, cols, (long) entries);
        return sparse ? matrix.withDensity(entries / ((double) rows * cols)) : matrix;
    }

    public static long cells(Fact fact) {
        return fact.hasShape() ? fact.rows() * fact.cols() : Fact.UNKNOWN;
    }

    /** Of two sizes that must be equal, one that is known. */
    public static long either(long size, long other) {
        return size == Fact.UNKNOWN ? other : size;
    }

    public static Fact grid(ValueType type, long rows, long cols) {
        return new Fact(type, rows, cols, 1, null);
    }

    public static Fact list(long length) {
        return grid(ValueType.LIST, length, 1);
    }
}
