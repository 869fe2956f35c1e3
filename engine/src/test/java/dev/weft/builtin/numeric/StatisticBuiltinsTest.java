package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.cells;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.numberOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.builtin.Samples;
import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticBuiltinsTest {
    private static final Matrix X = column("70 10 40 20 60 30");
    private static final Matrix WEIGHTS = column("1 3 0 2 2 1");
    private static final Matrix REPEATED = column("70 10 10 10 20 20 60 60 30");

    @Test
    void quantilesPickAValueAndMediansAverage() {
        assertCells(call("quantile", X, column("0.75 0 0.5 0.51 1")), column("60 10 30 40 70"));
        assertThat(numberOf("median", X)).isEqualTo(35);
        assertThat(numberOf("median", column("9 0 -4 0 2"))).isEqualTo(0);
        assertThat(numberOf("median", column("1.5e308 1.5e308"))).isEqualTo(1.5e308);
        assertThat(numberOf("interQuartileMean", X)).isEqualTo((10 + 30 + 40 + 30) / 3.0);
        assertThat(numberOf("interQuartileMean", column("3"))).isEqualTo(3);
        assertThat(numberOf("interQuartileMean", column("5 3"))).isEqualTo(4);
    }

    @Test
    void weightsAreRepeatCounts() {
        for (double p = 0; p <= 1; p += 0.0625) {
            assertThat(numberOf("quantile", X, WEIGHTS, p)).isEqualTo(numberOf("quantile", REPEATED, p));
        }
        assertThat(numberOf("median", X, WEIGHTS)).isEqualTo(20);
        assertThat(numberOf("median", column("1 5 9"), column("2 0 2"))).isEqualTo(5);
        assertThat(numberOf("interQuartileMean", X, WEIGHTS)).isEqualTo(numberOf("interQuartileMean", REPEATED));
        assertThat(numberOf("mean", X, WEIGHTS)).isEqualTo(290 / 9.0);
        for (int order = 2; order <= 4; order++) {
            assertThat(numberOf("moment", X, WEIGHTS, order))
                    .isCloseTo(numberOf("moment", REPEATED, order), within(1e-8));
        }
        assertThat(numberOf("cov", X, X, WEIGHTS)).isCloseTo(numberOf("cov", REPEATED, REPEATED), within(1e-10));
    }

    @ParameterizedTest
    @EnumSource
    void selectionAgreesWithSorting(Samples samples) {
        Matrix shares = column("0 0.01 0.25 0.25 0.5 0.9 1");
        for (int n : new int[] {1, 2, 8, 9, 100, 5001}) {
            double[] numbers = Arrays.stream(cells(samples.matrix(n, 1)))
                    .map(x -> Double.isNaN(x) ? 1 : x)
                    .toArray();
            double[] sorted = numbers.clone();
            Arrays.sort(sorted);
            for (Matrix x : List.of(DenseMatrix.column(numbers), DenseMatrix.column(sorted))) {
                Matrix found = matrixOf("quantile", x, shares);
                assertCells(
                        Samples.of(7, 1, (r, c) -> found.get(r, 0) + 0.0),
                        Samples.of(
                                7, 1, (r, c) -> sorted[(int) Math.max(1, Math.ceil(shares.get(r, 0) * n)) - 1] + 0.0));
            }
        }
    }

    @Test
    void moments() {
        Matrix farFromZero = column("1000000001 1000000001 1000000001 1000000005");
        assertThat(numberOf("moment", farFromZero, 2)).isCloseTo(3, within(1e-9));
        assertThat(numberOf("moment", farFromZero, 3)).isEqualTo(6);
        assertThat(numberOf("moment", farFromZero, 4)).isEqualTo(21);
        assertThat(numberOf("moment", column("7"), 2)).isZero();
    }

    @Test
    void refusesWhatHasNoAnswer() {
        assertRefused("no quantile at 1.5", "quantile", X, 1.5);
        assertRefused("at least one value", "median", Matrix.zeros(0, 1));
        assertRefused("a column", "median", Matrix.zeros(2, 2));
        assertRefused("repeat counts", "median", column("1 2"), column("1 0.5"));
        assertRefused("all zero", "median", column("1 2"), column("0 0"));
        assertRefused("dimensions", "cov", X, X, column("1 2"));
        assertRefused("order 5", "moment", X, 5);
        assertRefused("at most 3", "moment", X, X, 2, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"NORMAL", "MOSTLY_ZERO", "SPECIAL"})
    void runningTotalsGoDownColumns(Samples samples) {
        Map<String, DoubleBinaryOperator> kinds =
                Map.of("cumprod", (a, b) -> a * b, "cummin", Math::min, "cummax", Math::max);
        for (Matrix x : List.of(
                samples.matrix(0, 2),
                samples.matrix(1, 3),
                samples.matrix(300, 1),
                samples.matrix(5, 4000),
                samples.matrix(200, 100))) {
            kinds.forEach((name, op) -> {
                double[] totals = cells(x);
                for (int i = x.cols(); i < totals.length; i++) {
                    totals[i] = op.applyAsDouble(totals[i - x.cols()], totals[i]);
                }
                assertCells(call(name, x), new DenseMatrix(x.rows(), x.cols(), totals));
            });
            if (x.rows() > 1) {
                assertCells(call("cumsum", x), exactRunningSums(x));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 -0 0",
                "-0 0 -0",
                "NaN 1",
                "1.7e308 1.7e308 -1.7e308",
                "1e16 1 1.7e308 1.7e308",
                "1e16 1 -1e16 -1 1e-20"
            })
    void aColumnHasTheSameRunningTotalsAloneAsInADenseOrSparseMatrix(String text) {
        Matrix alone = column(text);
        DenseMatrix wide = DenseMatrix.allocate(alone.rows(), 100);
        for (int r = 0; r < alone.rows(); r++) {
            wide.array()[r * wide.cols()] = alone.get(r, 0);
        }
        Region first = new Region(0, 0, alone.rows(), 1);
        for (String name : List.of("cumsum", "cumprod", "cummin", "cummax")) {
            assertCells(matrixOf(name, wide).slice(first), matrixOf(name, alone));
            assertCells(matrixOf(name, wide.toSparse()).slice(first), matrixOf(name, alone));
        }
    }

    private static Matrix exactRunningSums(Matrix x) {
        DenseMatrix totals = DenseMatrix.allocate(x.rows(), x.cols());
        for (int c = 0; c < x.cols(); c++) {
            BigDecimal exact = BigDecimal.ZERO;
            double plain = 0;
            for (int r = 0; r < x.rows(); r++) {
                plain += x.get(r, c);
                exact = Double.isFinite(plain) ? exact.add(new BigDecimal(x.get(r, c))) : exact;
                totals.set(r, c, Double.isFinite(plain) ? exact.doubleValue() : plain);
            }
        }
        return totals;
    }

    @Test
    void orderStatisticsOfDataWithAGapAreNaN() {
        Matrix gap = column("1 2 NaN 3 4 5 6 7");
        Matrix once = column("1 1 1 1 1 1 1 1");
        for (String name : List.of("median", "interQuartileMean")) {
            assertThat(numberOf(name, gap)).isNaN();
            assertThat(numberOf(name, gap, once)).isNaN();
            assertThat(numberOf(name, gap, column("1 1 0 1 1 1 1 1"))).isEqualTo(4);
        }
        assertCells(call("quantile", gap, column("0 0.5")), column("NaN NaN"));
        assertCells(call("quantile", gap, once, column("0 0.5")), column("NaN NaN"));
        assertCells(call("interQuantile", gap, 0.25), column("NaN NaN NaN NaN"));
    }

    @Test
    void cumsumprodIsARecurrence() {
        assertCells(call("cumsumprod", matrix("1 9; 2 3; 4 0; 1 0.5")), column("1 5 4 3"));
        assertRefused("two columns", "cumsumprod", X);
    }

    @Test
    void interQuantileKeepsTheMiddleRanks() {
        assertCells(call("interQuantile", column("8 1 7 2 6 3 5 4"), 0.25), column("3 4 5 6"));
        assertCells(call("interQuantile", column("3 1 2"), column("1 1 6"), 0.125), column("2 2 2 2 2 2"));
        assertCells(call("interQuantile", column("2 1"), 0.5), Matrix.zeros(0, 1));
        assertRefused("no range", "interQuantile", column("2 1"), 0.6);
    }
}
