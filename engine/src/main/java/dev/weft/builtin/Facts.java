package dev.weft.builtin;

import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import org.jspecify.annotations.Nullable;

/** Shape rules, and parts of them, that several families share. */
public final class Facts {
    private Facts() {}

    /** Nothing is known of an argument that was left out. */
    public static Fact of(Arguments<Fact> arguments, String parameter) {
        Fact fact = arguments.find(parameter);
        return fact == null ? Fact.ANY : fact;
    }

    /** The constant that a flag has, or null. */
    public static @Nullable Boolean flag(Arguments<Fact> arguments, String parameter, boolean absent) {
        Fact fact = arguments.find(parameter);
        if (fact == null) {
            return absent;
        }
        Scalar constant = fact.constant();
        return constant == null ? null : constant.convertTo(ValueType.BOOLEAN).asBoolean();
    }

    /** The constant as a number, or NaN. */
    public static double number(Fact fact) {
        Scalar constant = fact.constant();
        return constant != null && constant.type().isNumeric() ? constant.asDouble() : Double.NaN;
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
