package dev.weft.kernel.cellwise;

import static dev.weft.kernel.strip.CellSamples.assertSameBits;
import static dev.weft.kernel.strip.CellSamples.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.strip.CellSamples;
import dev.weft.kernel.strip.Moments;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregatesTest {
    private static final List<Shape> LARGE =
            List.of(new Shape(300_001, 1), new Shape(15_001, 20), new Shape(270, 1030), new Shape(2, 140_000));

    private final Workspace plain = CellSamples.workspace();

    static List<Aggregation> aggregations() {
        List<Aggregation> all = new ArrayList<>();
        for (Statistic statistic : Statistic.values()) {
            for (Axis axis : Axis.values()) {
                if (axis == Axis.ROWS || (statistic != Statistic.INDEX_MIN && statistic != Statistic.INDEX_MAX)) {
                    all.add(new Aggregation(statistic, axis));
                }
            }
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("aggregations")
    void agreesWithTheDefinition(Aggregation aggregation) {
        for (int seed = 0; seed < 40; seed++) {
            CellSamples samples = new CellSamples(seed);
            Shape shape = samples.shape(aggregation.statistic() == Statistic.PRODUCT ? 300 : 5000);
            checkValues(aggregation, withoutOverflow(seed % 3 == 0 ? samples.sparse(shape) : samples.dense(shape)));
        }
    }

    @ParameterizedTest
    @MethodSource("aggregations")
    void bitsDependOnNeitherThreadsNorLayoutNorVectors(Aggregation aggregation) {
        try (ThreadBudget budget = new ThreadBudget(3)) {
            Workspace warm = CellSamples.warmWorkspace(budget);
            for (int seed = 0; seed < 30; seed++) {
                CellSamples samples = new CellSamples(seed);
                DenseMatrix matrix = samples.dense(samples.shape(5000));
                assertSameBits(
                        Aggregates.of(aggregation, samples.moved(matrix), warm),
                        Aggregates.of(aggregation, matrix, CellSamples.workspace()));
            }
            for (Shape shape : LARGE) {
                double[] cells = new SplittableRandom(shape.rows())
                        .doubles(shape.cells(), 0.999, 1.001)
                        .toArray();
                DenseMatrix matrix = new DenseMatrix(shape.rows(), shape.cols(), cells);
                assertSameBits(Aggregates.of(aggregation, matrix, warm), checkValues(aggregation, matrix));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 300, 3000, 300_000})
    void sumsLoseNothingToCancellation(int n) {
        double[] column = new double[n];
        Arrays.fill(column, 1);
        column[0] = 1e17;
        column[n - 1] = -1e17;
        assertThat(of(Statistic.SUM, Axis.ALL, DenseMatrix.column(column))).containsExactly(n - 2);
        assertThat(of(Statistic.SUM, Axis.COLS, DenseMatrix.column(column))).containsExactly(n - 2);
        assertThat(of(Statistic.SUM, Axis.COLS, DenseMatrix.column(column).toSparse()))
                .containsExactly(n - 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000, 100_001})
    void equalCellsHaveNoVariance(int n) {
        double[] cells = new double[n];
        Arrays.fill(cells, 0.1);
        assertThat(of(Statistic.SD, Axis.ALL, DenseMatrix.column(cells))).containsExactly(0);
        assertThat(of(Statistic.SD, Axis.COLS, DenseMatrix.column(cells))).containsExactly(0);
        assertThat(of(Statistic.SD, Axis.ROWS, new DenseMatrix(1, n, cells))).containsExactly(0);
    }

    @Test
    void momentsSurviveALargeMeanAndAMisleadingSample() {
        int n = 160_000;
        double[] small = new SplittableRandom(3)
                .doubles(n)
                .map(x -> Math.rint(x * 1024) / 1024)
                .toArray();
        for (int i = 0; i < n; i += n / 16) {
            small[i] = 1000;
        }
        Matrix shifted =
                DenseMatrix.column(Arrays.stream(small).map(x -> x + 1e12).toArray());
        double variance = definition(Statistic.VARIANCE, small);
        assertThat(of(Statistic.VARIANCE, Axis.ALL, shifted)[0]).isCloseTo(variance, within(variance * 1e-14));
        assertThat(of(Statistic.VARIANCE, Axis.COLS, shifted)[0]).isCloseTo(variance, within(variance * 1e-14));
        Matrix doubled =
                DenseMatrix.column(Arrays.stream(small).map(x -> -2 * x).toArray());
        assertThat(Moments.covariance(shifted, doubled, plain)).isCloseTo(-2 * variance, within(variance * 1e-13));
    }

    @Test
    void noCellsGiveTheNeutralValues() {
        Matrix none = DenseMatrix.allocate(0, 2);
        assertThat(of(Statistic.SUM, Axis.ALL, none)).containsExactly(0);
        assertThat(of(Statistic.MEAN, Axis.ALL, none)[0]).isNaN();
        assertThat(of(Statistic.MIN, Axis.ALL, none)).containsExactly(Double.POSITIVE_INFINITY);
        assertThat(of(Statistic.MAX, Axis.COLS, none))
                .containsExactly(Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);
        assertThat(of(Statistic.SUM, Axis.ROWS, none)).isEmpty();
        assertThat(of(Statistic.SUM, Axis.ROWS, DenseMatrix.allocate(2, 0))).containsExactly(0, 0);
    }

    @Test
    void wrongOperandsAreRefused() {
        assertThatThrownBy(() -> Aggregates.of(new Aggregation(Statistic.SUM, Axis.ROWS), new IntValue(1), plain))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("matrix");
        assertThatThrownBy(() -> Moments.covariance(DenseMatrix.allocate(3, 1), DenseMatrix.allocate(4, 1), plain))
                .isInstanceOf(ScriptError.class)
                .hasMessageContainingAll("dimensions", "3 x 1", "4 x 1");
    }

    private double[] of(Statistic statistic, Axis axis, Matrix matrix) {
        return cells(Aggregates.of(new Aggregation(statistic, axis), matrix, plain));
    }

    /** Whether huge or tiny cells overflow depends on the order in which they are met. */
    private static Matrix withoutOverflow(Matrix matrix) {
        double[] cells = Arrays.stream(cells(matrix))
                .map(x -> Double.isFinite(x) && (Math.abs(x) > 5 || x == Double.MIN_VALUE) ? 3 : x)
                .toArray();
        DenseMatrix dense = new DenseMatrix(matrix.rows(), matrix.cols(), cells);
        return matrix instanceof SparseMatrix ? dense.toSparse() : dense;
    }

    private Value checkValues(Aggregation aggregation, Matrix matrix) {
        Value result = Aggregates.of(aggregation, matrix, plain);
        double[] actual = cells(result);
        int lines = switch (aggregation.axis()) {
            case ALL -> 1;
            case ROWS -> matrix.rows();
            case COLS -> matrix.cols();
        };
        assertThat(actual).hasSize(lines);
        for (int i = 0; i < lines; i += 1 + lines / 500) {
            double expected = definition(
                    aggregation.statistic(),
                    cells(
                            switch (aggregation.axis()) {
                                case ALL -> matrix;
                                case ROWS -> matrix.slice(new Region(i, 0, 1, matrix.cols()));
                                case COLS -> matrix.slice(new Region(0, i, matrix.rows(), 1));
                            }));
            if (Double.compare(actual[i], expected) != 0) {
                assertThat(expected).as("line %d of %s", i, matrix.describe()).isFinite();
                assertThat(actual[i])
                        .as("line %d of %s", i, matrix.describe())
                        .isCloseTo(expected, within(1e-12 * Math.max(1, Math.abs(expected))));
            }
        }
        return result;
    }

    private static double definition(Statistic statistic, double[] cells) {
        return switch (statistic) {
            case SUM -> Arrays.stream(cells).sum();
            case MEAN -> Arrays.stream(cells).sum() / cells.length;
            case MIN -> Arrays.stream(cells).min().orElseThrow();
            case MAX -> Arrays.stream(cells).max().orElseThrow();
            case PRODUCT -> Arrays.stream(cells).reduce(1, (a, b) -> a * b);
            case VARIANCE -> {
                double mean = definition(Statistic.MEAN, cells);
                yield Arrays.stream(cells).map(x -> (x - mean) * (x - mean)).sum() / Math.max(1, cells.length - 1);
            }
            case SD -> Math.sqrt(definition(Statistic.VARIANCE, cells));
            case INDEX_MIN, INDEX_MAX -> {
                double[] numbers =
                        Arrays.stream(cells).filter(cell -> !Double.isNaN(cell)).toArray();
                double best = numbers.length == 0
                        ? Double.NaN
                        : definition(statistic == Statistic.INDEX_MIN ? Statistic.MIN : Statistic.MAX, numbers);
                yield 1
                        + IntStream.range(0, cells.length)
                                .filter(i -> cells[i] == best)
                                .max()
                                .orElse(0);
            }
        };
    }
}
