package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.CellTests;

/** The values of one variable in several iterations, with a row for each. */
final class LaneVariable {
    /** An int that grows past this ends the lanes. Two such can still be multiplied exactly. */
    static final int INT_BITS = 26;

    final ValueType type;
    DenseMatrix cells;

    LaneVariable(ValueType type, DenseMatrix cells) {
        this.type = type;
        this.cells = cells;
    }

    /** Whether two values can be rows of one such variable. */
    static boolean areAlike(Value one, Value other) {
        return BatchExpressions.isRow(one)
                ? BatchExpressions.isRow(other) && Slices.cols(one) == Slices.cols(other)
                : one.type().isNumeric() && one.type() == other.type();
    }

    /** For values that {@link #areAlike}. */
    static LaneVariable gather(SymbolTable[] tables, int slot) {
        Value first = requireNonNull(tables[0].held(slot));
        Batch.require(
                areAlike(first, first) && Slices.cols(first) >= 1 && Slices.cols(first) <= BatchExpressions.MOST_WIDTH);
        DenseMatrix cells = tables[0].workspace.takeMatrix(tables.length, (int) Slices.cols(first));
        for (int lane = 0; lane != tables.length; lane++) {
            Value value = requireNonNull(tables[lane].held(slot));
            if (value instanceof Scalar number) {
                cells.set(lane, 0, number.asDouble());
            } else {
                cells.assign(lane, 0, (Matrix) value);
            }
        }
        return new LaneVariable(first.type(), cells);
    }

    /** For a pass, which relies on the size of ints. */
    DenseMatrix read() {
        Batch.require(type != ValueType.INT || CellTests.largestSize(cells) < 1L << INT_BITS);
        return cells;
    }

    void scatter(SymbolTable[] tables, int slot) {
        for (int lane = 0; lane != tables.length; lane++) {
            double number = cells.get(lane, 0);
            Value value = switch (type) {
                case INT -> new IntValue((long) number);
                case BOOLEAN -> BooleanValue.of(number != 0);
                case DOUBLE -> new DoubleValue(number);
                default -> cells.slice(new Region(lane, 0, 1, cells.cols())).copy();
            };
            tables[lane].put(slot, value, /* owned= */ true);
        }
    }
}
