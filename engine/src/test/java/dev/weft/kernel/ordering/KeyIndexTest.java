package dev.weft.kernel.ordering;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Marks;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyIndexTest {
    private static final double[] UNUSUAL = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, -0.25};

    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    @ParameterizedTest
    @ValueSource(ints = {1, 127, 128, 1_000_000})
    void findsWhatAComparisonDoes(int values) {
        SplittableRandom random = new SplittableRandom(values);
        double[] cells = random.ints(70_000, 0, values).asDoubleStream().toArray();
        System.arraycopy(UNUSUAL, 0, cells, 100, UNUSUAL.length - 1);
        KeyIndex index = requireNonNull(KeyIndex.of(DenseMatrix.column(cells), bytes -> true, workspace));

        for (double[] sought : new double[][] {UNUSUAL, Arrays.copyOfRange(cells, 69_990, 70_000)}) {
            for (double value : sought) {
                int[] expected = IntStream.range(0, cells.length)
                        .filter(i -> cells[i] == value)
                        .toArray();
                Marks marks = index.find(value);
                assertThat(Arrays.copyOf(marks.positions, marks.count)).isEqualTo(expected);
                assertThat(index.count(value)).isEqualTo(expected.length);
            }
        }
    }

    @Test
    void givesUpWhenItsValuesOutgrowItsMemory() {
        DenseMatrix distinct =
                DenseMatrix.column(IntStream.range(0, 10_000).asDoubleStream().toArray());

        assertThat(KeyIndex.of(distinct, bytes -> bytes < 100_000, workspace)).isNull();
        assertThat(KeyIndex.of(DenseMatrix.allocate(10_000, 1), bytes -> bytes < 100_000, workspace))
                .isNotNull();
    }
}
