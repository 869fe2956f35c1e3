package dev.weft.kernel.cellwise;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import java.util.function.UnaryOperator;

/** Takes a statistic again from smaller cells where a sum on the way overflowed, as in the mean of 1e308 and 1e308. */
public final class Overflow {
    /** Leaves room for a sum of the squares of any doubles. */
    private static final int SHRINKING_EXPONENT = 540;

    private Overflow() {}

    static boolean mayHaveSpoilt(Aggregation.Statistic statistic, Value result) {
        boolean divides = statistic == Aggregation.Statistic.MEAN
                || statistic == Aggregation.Statistic.VARIANCE
                || statistic == Aggregation.Statistic.SD;
        return divides && !isFinite(result);
    }

    public static boolean isFinite(Value value) {
        return value instanceof Matrix matrix
                ? CellTests.areFinite(matrix)
                : Double.isFinite(((Scalar) value).asDouble());
    }

    /**
     * The result, with the cells that are not finite taken again.
     *
     * @param degree 1 if the statistic doubles when the cells do, 2 if it quadruples, and so on
     */
    public static Value repair(
            Value result, int degree, Value cells, UnaryOperator<Value> statistic, Workspace workspace) {
        if (!(cells instanceof Matrix matrix) || !CellTests.hasHuge(matrix)) {
            return result;
        }
        int exponent = degree > 2 ? 2 * SHRINKING_EXPONENT / degree : SHRINKING_EXPONENT;
        Value again = statistic.apply(
                Cells.binary(BinaryOp.MULTIPLY, cells, new DoubleValue(Math.scalb(1.0, -exponent)), workspace));
        for (int i = 0; i < degree; i++) {
            again = Cells.binary(BinaryOp.MULTIPLY, again, new DoubleValue(Math.scalb(1.0, exponent)), workspace);
        }
        // Only a finite cell less itself is zero.
        return Cells.select(Cells.binary(BinaryOp.SUBTRACT, result, result, workspace), again, result, workspace);
    }
}
