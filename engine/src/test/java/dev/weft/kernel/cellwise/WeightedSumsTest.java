package dev.weft.kernel.cellwise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.strip.CellSamples;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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

    /** Null if the chain is computed cell by cell. */
    private @Nullable Matrix asProduct(Aggregation.Axis axis, Value... values) {
        Operator terms = Operator.of(BinaryOp.MULTIPLY, Operator.input(), Operator.input());
        FusedRegion chain = FusedRegion.of(terms, Operator.of(new Aggregation(Aggregation.Statistic.SUM, axis), terms));
        ChainLayout layout = ChainLayout.of(chain, values, null);
        return layout != null && layout.weighsSums ? (Matrix) new ChainKernel(chain).run(values, workspace) : null;
    }

    @Test
    void doNotLoseDigitsWithTheNumberOfRows() {
        int rows = 200_000;
        Value[] values = {Fills.dense(rows, 2, 1e12 + 0.4, workspace), Fills.dense(rows, 1, 1, workspace)};

        Matrix sums = asProduct(Aggregation.Axis.COLS, values);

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

            Matrix product = asProduct(axis, matrix, weights);

            assertThat(product).isNotNull();
            CellSamples.assertSameBits(
                    product, Aggregates.of(new Aggregation(Aggregation.Statistic.SUM, axis), cells, workspace));
        }
    }

    @Test
    void leaveTheOtherAxisSparseWeightsAndSmallMatrices() {
        Value[][] cases = {
            {matrix, wholeNumbers(ROWS, 1)},
            {matrix, wholeNumbers(1, COLS).toSparse()},
            {wholeNumbers(10, COLS), wholeNumbers(1, COLS)}
        };
        for (Value[] operands : cases) {
            assertThat(asProduct(Aggregation.Axis.ROWS, operands)).isNull();
        }
    }
}
