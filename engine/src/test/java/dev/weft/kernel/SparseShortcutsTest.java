package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.cellwise.Matching;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.kernel.statistics.Cumulation;
import dev.weft.kernel.statistics.Quantiles;
import dev.weft.kernel.statistics.Tables;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shortcuts for sparse matrices give the cells that the dense kernels give. */
class SparseShortcutsTest {
    private static final double[] VALUES = {1, -2, 0.5, 3, Double.NaN, Double.NEGATIVE_INFINITY};

    private final Workspace workspace = new Workspace(new ThreadBudget(2));

    @Test
    void aWideRowStaysSparseButItsTransposeDoesNot() {
        SparseMatrix.Builder cells = new SparseMatrix.Builder(3, 100_000, 1);
        cells.add(1, 7, 2);

        Matrix row = cells.build().slice(new Region(1, 0, 1, 100_000));

        assertThat(row.isSparse()).isTrue();
        assertThat(((Matrix) Cells.binary(BinaryOp.MULTIPLY, row, new DoubleValue(2), workspace)).isSparse())
                .isTrue();
        assertThat(Transposes.of(row, workspace))
                .isInstanceOfSatisfying(
                        DenseMatrix.class,
                        column -> assertThat(column.get(7, 0)).isEqualTo(2));
    }

    @ParameterizedTest
    @CsvSource({"400,60,0.02,4", "400,60,0.02,6", "400,60,0.0002,4", "9000,2,0.05,4", "9000,2,0.05,6", "400,60,0,4"})
    void agreeWithTheDenseKernels(int rows, int cols, double density, int kinds) {
        SplittableRandom random = new SplittableRandom(rows + kinds);
        DenseMatrix dense = DenseMatrix.allocate(rows, cols);
        Arrays.setAll(dense.array(), i -> random.nextDouble() < density ? VALUES[random.nextInt(kinds)] : 0);
        SparseMatrix sparse = dense.toSparse();
        if (cols > 2) {
            // A full column, and rows that no longer follow one another.
            Matrix full = Fills.constant(rows, 1, -4, workspace);
            dense.assign(0, 1, full);
            sparse = (SparseMatrix) sparse.assign(0, 1, full);
        }
        List<Function<Matrix, Value>> kernels = new ArrayList<>(List.of(
                x -> Matching.replace(x, 0, 7, workspace),
                x -> Matching.replace(x, Double.NaN, 7, workspace),
                x -> BooleanValue.of(Matching.containsCell(x, Double.NaN, workspace)),
                x -> Reshaping.byRows(x, rows / 4, cols * 4),
                x -> Reshaping.byRows(x, rows * 2, cols / 2),
                x -> Cells.binary(BinaryOp.GREATER, x, new IntValue(1), workspace),
                x -> Cumulation.sumOfProducts(x.slice(new Region(0, 0, rows, 2)), workspace)));
        for (UnaryOp op : UnaryOp.values()) {
            kernels.add(x -> Cells.unary(op, x, workspace));
        }
        for (Cumulation cumulation : Cumulation.values()) {
            kernels.add(x -> cumulation.of(x, workspace));
        }
        for (Aggregation.Axis axis : Aggregation.Axis.values()) {
            for (String name : List.of("SUM", "MIN", "MAX")) {
                kernels.add(
                        x -> Aggregates.of(new Aggregation(Aggregation.Statistic.valueOf(name), axis), x, workspace));
            }
        }
        for (int i = 0; i < kernels.size(); i++) {
            assertThat(Arrays.mismatch(
                            cells(kernels.get(i).apply(sparse)),
                            cells(kernels.get(i).apply(dense))))
                    .as("the first cell that differs for kernel " + i)
                    .isEqualTo(-1);
        }
    }

    @Test
    void aTableOfOnePairPerRowSkipsWhatAnyTableSkips() {
        int rows = 5000;
        DenseMatrix labels = DenseMatrix.allocate(rows, 1);
        DenseMatrix weights = DenseMatrix.allocate(rows, 1);
        Arrays.setAll(labels.array(), r -> r % 7 == 0 ? Double.NaN : r % 30 + 1);
        Arrays.setAll(weights.array(), r -> r % 3);
        DenseMatrix expected = DenseMatrix.allocate(rows, 20);
        for (int r = 0; r < rows; r++) {
            if (labels.get(r, 0) <= 20) {
                expected.set(r, r % 30, r % 3);
            }
        }
        Matrix table = Tables.of(Fills.sequence(1, rows, 1, workspace), labels, weights, rows, rows, 20, workspace);
        assertThat(cells(table)).isEqualTo(expected.array());
        assertThat((long) ((SparseMatrix) table).entries()).isEqualTo(expected.countNonZeros());
    }

    @Test
    void weightedQuantilesCountEveryZero() {
        Quantiles quantiles =
                new Quantiles(DenseMatrix.column(0, 5, 0, -1, 0), DenseMatrix.column(1, 2, 3, 2, 2), workspace);
        assertThat(quantiles.at(0.2, 0.25, 0.8, 0.85)).containsExactly(-1, 0, 0, 5);
    }

    /** Sparse results drop the sign of a zero. */
    private static double[] cells(Value value) {
        Matrix matrix = value instanceof Scalar scalar ? DenseMatrix.ofCell(scalar.asDouble()) : (Matrix) value;
        return Arrays.stream(matrix.toDense().copy().array())
                .map(cell -> cell + 0.0)
                .toArray();
    }
}
