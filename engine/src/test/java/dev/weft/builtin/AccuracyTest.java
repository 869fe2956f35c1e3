package dev.weft.builtin;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.named;
import static dev.weft.builtin.Calls.numberOf;
import static java.math.MathContext.DECIMAL128;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.runtime.threads.ThreadBudget;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statistics of values that are large and close together, against exact arithmetic. */
class AccuracyTest {
    private static final int N = 6000;
    private static final Matrix VALUES = Samples.of(N, 1, (r, c) -> 1e12 + 0.1 * (r * r % 7));
    private static final Matrix ONES = Samples.of(N, 1, (r, c) -> 1);
    private static final Matrix FRACTIONS = Samples.of(N, 1, (r, c) -> 0.1 * (1 + r % 3));

    /** Adds up to a hundredth of N - 2. */
    private static final Matrix FLOW = Samples.of(N, 1, (r, c) -> r == 0 ? 4e12 : r == N - 1 ? -4e12 : 0.01);

    private static BigDecimal sumOfPowers(Matrix weights, BigDecimal centre, int order) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int r = 0; r < N; r++) {
            BigDecimal deviation = new BigDecimal(VALUES.get(r, 0)).subtract(centre, DECIMAL128);
            sum = sum.add(deviation.pow(order).multiply(new BigDecimal(weights.get(r, 0)), DECIMAL128));
        }
        return sum;
    }

    /** The number, or the last row's first cell. */
    private static double last(Statistic statistic, Axis axis, Matrix cells) {
        try (ThreadBudget budget = new ThreadBudget(1)) {
            Value result = Aggregates.of(new Aggregation(statistic, axis), cells, new Workspace(budget));
            return result instanceof Matrix line ? line.get(line.rows() - 1, 0) : ((Scalar) result).asDouble();
        }
    }

    private static void assertDigits(double actual, double expected) {
        assertThat(actual / expected).isCloseTo(1, within(1e-13));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void momentsAndGroups(boolean weighted) {
        Matrix w = weighted ? FRACTIONS : ONES;
        BigDecimal weight = sumOfPowers(w, BigDecimal.ZERO, 0);
        BigDecimal sum = sumOfPowers(w, BigDecimal.ZERO, 1);
        BigDecimal mean = sum.divide(weight, DECIMAL128);
        double variance = sumOfPowers(w, mean, 2).doubleValue() / (weight.doubleValue() - 1);

        assertThat(matrixOf("aggregate", VALUES, ONES, "count", w).get(0, 0)).isEqualTo(weight.doubleValue());
        assertThat(matrixOf("aggregate", VALUES, ONES, "sum", w).get(0, 0)).isEqualTo(sum.doubleValue());
        assertThat(matrixOf("aggregate", VALUES, ONES, "mean", w).get(0, 0)).isEqualTo(mean.doubleValue());
        assertThat(numberOf("mean", VALUES, w)).isEqualTo(mean.doubleValue());
        assertDigits(matrixOf("aggregate", VALUES, ONES, "variance", w).get(0, 0), variance);
        assertDigits(numberOf("cov", VALUES, VALUES, w), variance);
        for (int order = 2; order <= 4; order++) {
            double moment = sumOfPowers(w, mean, order).doubleValue() / weight.doubleValue();
            assertDigits(numberOf("moment", VALUES, w, order), moment);
            assertDigits(
                    matrixOf("aggregate", VALUES, ONES, "centralmoment", w, named("order", order))
                            .get(0, 0),
                    moment);
        }
    }

    @Test
    void smallTermsSurviveLargeOnes() {
        double total = 0.01 * (N - 2);
        Matrix pairs = Samples.of(N, 2, (r, c) -> c == 0 ? FLOW.get(r, 0) : 1);

        assertDigits(matrixOf("cumsum", FLOW).get(N - 1, 0), total);
        assertDigits(matrixOf("cumsum", pairs).get(N - 1, 0), total);
        assertDigits(matrixOf("cumsumprod", pairs).get(N - 1, 0), total);
        assertDigits(matrixOf("table", ONES, ONES, FLOW).get(0, 0), total);
        assertDigits(matrixOf("table", ONES, ONES, FLOW, 3000, 3000).get(0, 0), total);
        assertDigits(matrixOf("aggregate", pairs, ONES, "sum").get(0, 0), total);
        assertThat(numberOf("interQuartileMean", Samples.of(N, 1, (r, c) -> 1e12 + 0.1)))
                .isEqualTo(1e12 + 0.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 9, 17, 1001, 2000})
    void rowsWhoseCellsCancel(int cols) {
        Matrix rows = Samples.of(40, cols, (r, c) -> c == 0 ? 4e12 : c == cols - 1 ? -4e12 : 0.01);

        assertDigits(last(Statistic.SUM, Axis.ROWS, rows), 0.01 * (cols - 2));
        assertDigits(last(Statistic.MEAN, Axis.ROWS, rows), 0.01 * (cols - 2) / cols);
    }

    @Test
    void aRowWithoutWeightIsAbsentFromItsGroup() {
        assertCells(call("aggregate", column("1 NaN 3"), column("1 1 1"), "variance", column("1 0 1")), "2");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 600})
    void nothingOverflowsOnTheWay(int n) {
        Matrix huge = Samples.of(n, n, (r, c) -> 1e308);
        Matrix line = Samples.of(n, 1, (r, c) -> 1e308);
        Matrix ones = Samples.of(n, 1, (r, c) -> 1);
        Matrix wide = Samples.of(n, 1, (r, c) -> r % 2 == 0 ? 1e200 : -1e200);

        assertDigits(last(Statistic.MEAN, Axis.ALL, line), 1e308);
        assertDigits(numberOf("mean", line, ones), 1e308);
        assertDigits(numberOf("interQuartileMean", line), 1e308);
        assertDigits(last(Statistic.MEAN, Axis.ROWS, huge), 1e308);
        assertDigits(last(Statistic.MEAN, Axis.COLS, huge), 1e308);
        assertDigits(matrixOf("aggregate", line, ones, "mean").get(0, 0), 1e308);
        assertDigits(last(Statistic.SD, Axis.ALL, wide), 1e200 * Math.sqrt(n / (n - 1.0)));
        assertThat(last(Statistic.VARIANCE, Axis.ALL, wide)).isInfinite();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e-3})
    void productsComeBackIntoRange(double first) {
        Matrix factors = Samples.of(440, 1, (r, c) -> r < 220 ? first : 1 / first);
        Matrix beside = Samples.of(440, 60, (r, c) -> c == 0 ? factors.get(r, 0) : 0);

        assertDigits(last(Statistic.PRODUCT, Axis.ALL, factors), 1);
        assertDigits(last(Statistic.PRODUCT, Axis.COLS, beside), 1);
        assertDigits(last(Statistic.PRODUCT, Axis.COLS, beside.toSparse()), 1);
        assertDigits(matrixOf("cumprod", factors).get(439, 0), 1);
        assertDigits(matrixOf("cumprod", beside).get(439, 0), 1);
        assertDigits(numberOf("det", call("diag", factors)), 1);
    }
}
