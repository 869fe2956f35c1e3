package dev.weft.kernel.cellwise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.strip.CellSamples;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class WeightedSumsTest {
    private static final int ROWS = 700;
    private static final int COLS = 30;

    private final Workspace workspace = CellSamples.workspace();
    private final DenseMatrix matrix = wholeNumbers(ROWS, COLS);

    /** Their sums are exact in any order. */
    private static DenseMatrix wholeNumbers(int rows, int cols) {
        DenseMatrix matrix = DenseMatrix.allocate(rows, cols);
        Arrays.setAll(matrix.array(), cell -> cell * 31 % 17 - 8);
        return matrix;
    }

    private static CellChain summed(Aggregation.Axis axis) {
        return new CellChain(
                2,
                List.of(new CellChain.BinaryStep(BinaryOp.MULTIPLY, 0, 1, null)),
                new Aggregation(Aggregation.Statistic.SUM, axis));
    }

    @Test
    void doNotLoseDigitsWithTheNumberOfRows() {
        int rows = 200_000;
        Value[] values = {Fills.dense(rows, 2, 1e12 + 0.4, workspace), Fills.dense(rows, 1, 1, workspace)};

        Matrix sums = WeightedSums.of(summed(Aggregation.Axis.COLS), values, workspace);

        assertThat(Objects.requireNonNull(sums).get(0, 1) / rows).isBetween(1e12 + 0.39, 1e12 + 0.41);
    }

    @Test
    void giveTheSumsOfTheCellsEvenWhereAZeroMeetsANaN() {
        matrix.set(3, 4, Double.NaN);
        matrix.set(5, 6, Double.POSITIVE_INFINITY);
        for (Aggregation.Axis axis : List.of(Aggregation.Axis.COLS, Aggregation.Axis.ROWS)) {
            DenseMatrix weights = axis == Aggregation.Axis.COLS ? wholeNumbers(ROWS, 1) : wholeNumbers(1, COLS);
            Arrays.fill(weights.array(), 3, 5, 0);
            Value cells = Cells.binary(BinaryOp.MULTIPLY, matrix, weights, workspace);
            CellChain chain = summed(axis);

            Matrix product = WeightedSums.of(chain, new Value[] {matrix, weights}, workspace);

            assertThat(product).isNotNull();
            CellSamples.assertSameBits(product, Aggregates.of(chain.aggregation(), cells, workspace));
        }
    }

    @Test
    void leaveTheOtherAxisSparseWeightsAndSmallMatrices() {
        CellChain rowSums = summed(Aggregation.Axis.ROWS);
        Value[][] cases = {
            {matrix, wholeNumbers(ROWS, 1)},
            {matrix, wholeNumbers(1, COLS).toSparse()},
            {wholeNumbers(10, COLS), wholeNumbers(1, COLS)}
        };
        for (Value[] operands : cases) {
            assertThat(WeightedSums.of(rowSums, operands, workspace)).isNull();
        }
    }
}
