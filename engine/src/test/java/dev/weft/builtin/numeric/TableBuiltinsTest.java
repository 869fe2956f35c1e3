package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertNear;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.builtin.Samples;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.operator.Aggregation;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableBuiltinsTest {
    private static final Matrix A = column("1 3 3.9 1 3");
    private static final Matrix B = column("2 1 1 4 2");
    private static final Matrix W = column("0.5 1 2 4 8");

    @Test
    void everyFormOfTable() {
        assertCells(call("table", A, B), "0 1 0 1; 0 0 0 0; 2 1 0 0");
        assertCells(call("table", A, 1, W), column("4.5 0 11"));
        assertCells(call("table", A, B, 2, 2), "0 1; 0 0");
        assertCells(call("table", A, B, W, 3, 2), "0 0.5; 0 0; 3 8");
        assertCells(call("table", A, B, 3, 1, 2, false), "0 3");
        assertCells(call("table", matrix("1 2; 2 1"), matrix("1 2; 3 1")), "2 0 0; 0 1 1");
        assertCells(call("table", Matrix.zeros(0, 1), 1), Matrix.zeros(0, 0));
    }

    @Test
    void labels() {
        assertCells(call("table", column("1 NaN 2 7"), column("1 5 2 NaN")), "1 0; 0 1");
        assertCells(call("table", column("1 1e300"), 1, 1, 1), "1");
        assertRefused("table needs labels from 1 up, but got 0.5", "table", column("1 0.5"), 1);
        assertRefused("past the limit", "table", column("1 1e300"), 1);
        assertRefused("dimensions", "table", A, column("1 2"));
    }

    @ParameterizedTest
    @CsvSource({"30,20,5000", "3000,400,90000", "3,200000,30000"})
    void aLargeTableRoundsEachSumOnce(int rows, int cols, int pairs) {
        Random random = new Random(pairs);
        Matrix a = Samples.of(pairs, 1, (r, c) -> 1 + random.nextInt(rows + 1));
        Matrix b = Samples.of(pairs, 1, (r, c) -> 1 + random.nextInt(1 + random.nextInt(cols + 1)));
        Matrix weights = Samples.of(pairs, 1, (r, c) -> 0.1 * (random.nextInt(5) - 2));
        DenseMatrix expected = DenseMatrix.allocate(rows + 1, cols + 1);
        Map<List<Integer>, BigDecimal> sums = new HashMap<>();
        for (int i = 0; i < pairs; i++) {
            int row = (int) a.get(i, 0) - 1;
            int col = (int) b.get(i, 0) - 1;
            BigDecimal sum = sums.merge(List.of(row, col), new BigDecimal(weights.get(i, 0)), BigDecimal::add);
            expected.set(row, col, sum.doubleValue());
        }
        Matrix table = matrixOf("table", a, b, weights, rows, cols);
        assertCells(table, expected.slice(new Region(0, 0, rows, cols)));
        assertThat(table instanceof SparseMatrix).isEqualTo(Matrix.prefersSparse(rows, cols, pairs));
    }

    @ParameterizedTest
    @CsvSource({
        "sum,      12 0 -30 1, 26 0 -40 5",
        "count,    3 0 2 1,    6 0 3 5",
        "mean,     4 0 -15 1,  4.333333333333333 0 -13.333333333333334 1",
        "variance, 13 0 50 0,  11.866666666666667 0 33.333333333333336 0",
        "min,      0 0 -20 1,  0 0 -20 1",
        "max,      7 0 -10 1,  7 0 -10 1"
    })
    void aggregatesByGroup(String function, String plain, String weighted) {
        Matrix x = column("5 -10 7 -20 0 1");
        Matrix groups = column("1 3 1 3 1 4");
        assertNear(call("aggregate", x, groups, function), column(plain));
        assertNear(call("aggregate", x, groups, function, column("1 2 3 1 2 5")), column(weighted));
        assertNear(
                call("aggregate", x, groups, function, named("ngroups", 2)),
                column(plain).slice(new Region(0, 0, 2, 1)));
    }

    @ParameterizedTest
    @CsvSource({"sum,SUM", "variance,VARIANCE", "min,MIN", "max,MAX"})
    void oneGroupIsAColumnAggregate(String function, Aggregation.Statistic statistic) {
        // Whole numbers over a power of two of rows leave no rounding to depend on the format.
        Matrix x = Samples.MOSTLY_ZERO.matrix(1024, 3);
        Value expected =
                Aggregates.of(new Aggregation(statistic, Aggregation.Axis.COLS), x, new Calls.Context(1).workspace());
        assertNear(call("aggregate", x, call("matrix", 1, 1024, 1), function), (Matrix) expected);
    }

    @Test
    void aggregatesMomentsAndSeveralColumns() {
        Matrix groups = column("1 1 1 1 3");
        assertCells(
                call("aggregate", column("0 0 0 4 9"), groups, "centralmoment", named("order", "3")),
                column("6 NaN 0"));
        assertCells(
                call("aggregate", matrix("1 10; 2 0; 3 30"), column("1 2 1"), "mean", named("ngroups", 3)),
                "2 20; 2 0; 0 0");
        assertCells(call("aggregate", matrix("1 2 3"), column("1 2 1"), "sum"), "4; 2");
        assertRefused("groups from 1 up", "aggregate", A, column("1 0 1 1 1"), "sum");
        assertRefused("`order`", "aggregate", A, groups, "centralmoment");
        assertRefused("median", "aggregate", A, groups, "median");
        assertRefused("dimensions", "aggregate", A, column("1 2"), "sum");
    }

    @Test
    void aRowPairsWithAColumn() {
        assertCells(call("table", matrix("2 1 2"), column("1 2 3")), "0 1 0; 1 0 1");
    }

    @ParameterizedTest
    @CsvSource({"7, 3, 40", "7, NaN, 40", "7, 41, 40", "7, 3, -1", "7, NaN, -1", "8, 3, 40", "7.5, 3.5, 40"})
    void indicatorsWhateverTheSeventhPairIs(double row, double label, int cols) {
        Matrix rows = Samples.of(40_000, 1, (r, c) -> r == 6 ? row : r + 1);
        Matrix labels = Samples.of(40_000, 1, (r, c) -> r == 6 ? label : 1 + r % 40);
        assertCells(
                call("table", rows, labels, 40_000, cols),
                Samples.of(
                        40_000,
                        40,
                        (r, c) -> (r != 6 && c == r % 40 ? 1 : 0)
                                + (r + 1 == (int) row && c + 1 == (int) label ? 1 : 0)));
    }
}
