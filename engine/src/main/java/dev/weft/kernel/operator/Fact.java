package dev.weft.kernel.operator;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a value without having it. The type, the sizes and the constant are certain; the density is a guess.
 *
 * @param rows a grid's rows or a list's length, else {@link #UNKNOWN}
 * @param density the share of cells that are stored, which is 1 for a dense matrix and wherever nothing is known
 */
public record Fact(
        ValueType type,
        long rows,
        long cols,
        double density,
        @Nullable Scalar constant) {
    public static final long UNKNOWN = -1;
    public static final Fact ANY = of(ValueType.ANY);
    public static final Fact INT = of(ValueType.INT);
    public static final Fact DOUBLE = of(ValueType.DOUBLE);
    public static final Fact BOOLEAN = of(ValueType.BOOLEAN);
    public static final Fact STRING = of(ValueType.STRING);
    public static final Fact MATRIX = of(ValueType.MATRIX);

    public static Fact of(ValueType type) {
        return new Fact(type, UNKNOWN, UNKNOWN, 1, null);
    }

    public static Fact of(Value value) {
        if (value instanceof Scalar scalar) {
            return new Fact(scalar.type(), UNKNOWN, UNKNOWN, 1, scalar);
        }
        if (value instanceof Grid grid) {
            double density = grid instanceof Matrix matrix && matrix.isSparse()
                    ? matrix.sparseEntries() / (double) grid.cells()
                    : 1;
            return new Fact(grid.type(), grid.height(), grid.width(), density, null);
        }
        return new Fact(ValueType.LIST, ((ListValue) value).size(), 1, 1, null);
    }

    public static Fact matrix(long rows, long cols) {
        return new Fact(ValueType.MATRIX, rows, cols, 1, null);
    }

    public Fact withDensity(double share) {
        return new Fact(type, rows, cols, share, constant);
    }

    public boolean isMatrix() {
        return type == ValueType.MATRIX;
    }

    public boolean hasShape() {
        return rows != UNKNOWN && cols != UNKNOWN;
    }

    /** What a grid of this shape and density takes in memory. Of any other value nothing is counted. */
    public double bytes() {
        double bytesPerCell = density < 1 ? density * (Double.BYTES + Integer.BYTES) : Double.BYTES;
        return hasShape() ? bytesPerCell * rows * cols : 0;
    }

    /** For plans. */
    public String describe() {
        if (constant != null && type.isNumeric()) {
            return constant.text();
        }
        return isMatrix() ? size(rows) + " x " + size(cols) + (density < 1 ? ", sparse" : "") : type.toString();
    }

    private static String size(long size) {
        return size == UNKNOWN ? "?" : Long.toString(size);
    }

    /** The constant as a size or an index, or {@link #UNKNOWN}. */
    public long asSize() {
        return constant != null && type.isNumeric() && constant.asLong() >= 0 ? constant.asLong() : UNKNOWN;
    }

    /** What holds whichever of two paths was taken. */
    public Fact join(Fact other) {
        if (type != other.type) {
            return of(type.join(other.type));
        }
        boolean same = constant != null && constant.equals(other.constant);
        return new Fact(
                type,
                rows == other.rows ? rows : UNKNOWN,
                cols == other.cols ? cols : UNKNOWN,
                Math.max(density, other.density),
                same ? constant : null);
    }
}
