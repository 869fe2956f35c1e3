package dev.weft.exec.codegen;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.WholeDivision;
import org.jspecify.annotations.Nullable;

/** What compiled code keeps unboxed. The ordinal is the tag that says, at run time, which one a variable holds. */
enum NumberKind {
    /** No value: the symbol table has the variable, if anything has. */
    NONE,
    INT,
    DOUBLE,
    BOOLEAN,
    /** A 1 x 1 matrix. */
    CELL,
    /** An int, a double or a boolean, as the tag says. */
    TAGGED;

    private static final NumberKind[] BY_TAG = values();

    static NumberKind of(Fact fact) {
        return switch (fact.type()) {
            case INT -> INT;
            case DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case NUMBER -> TAGGED;
            case MATRIX -> fact.rows() == 1 && fact.cols() == 1 ? CELL : NONE;
            default -> NONE;
        };
    }

    boolean isScalar() {
        return this != NONE && this != CELL;
    }

    boolean mayBeInt() {
        return this == INT || this == TAGGED;
    }

    // Compiled code calls the rest, to move values between its locals and the symbol table.

    static int tagOf(@Nullable Value value) {
        if (value instanceof Matrix matrix) {
            return (matrix.cells() == 1 ? CELL : NONE).ordinal();
        }
        return (value instanceof IntValue
                        ? INT
                        : value instanceof DoubleValue ? DOUBLE : value instanceof BooleanValue ? BOOLEAN : NONE)
                .ordinal();
    }

    static long longOf(@Nullable Value value) {
        return value instanceof IntValue whole ? whole.value() : (long) doubleOf(value);
    }

    static double doubleOf(@Nullable Value value) {
        if (tagOf(value) == NONE.ordinal()) {
            return 0;
        }
        return value instanceof Matrix cell ? cell.get(0, 0) : ((Scalar) requireNonNull(value)).asDouble();
    }

    static long truncate(int tag, long whole, double number) {
        return tag == INT.ordinal() ? whole : (long) number;
    }

    static boolean isTrue(long whole) {
        return whole != 0;
    }

    static boolean isTrue(double number) {
        return number != 0;
    }

    static double divide(BinaryOp op, int tag, long whole, double number, int byTag, long byWhole, double by) {
        return WholeDivision.isLarge(number)
                ? divideLarge(op, box(tag, whole, number), box(byTag, byWhole, by))
                : op.apply(number, by);
    }

    private static double divideLarge(BinaryOp op, Value dividend, Value divisor) {
        return WholeDivision.ofNumbers(op, (Scalar) dividend, (Scalar) divisor);
    }

    static Value box(int tag, long whole, double number) {
        return switch (BY_TAG[tag]) {
            case INT -> new IntValue(whole);
            case BOOLEAN -> BooleanValue.of(number != 0);
            case CELL -> DenseMatrix.ofCell(number);
            default -> new DoubleValue(number);
        };
    }
}
