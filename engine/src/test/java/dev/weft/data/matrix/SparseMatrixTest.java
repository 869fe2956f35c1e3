package dev.weft.data.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseMatrixTest {
    private static final int ROWS = 3;
    private static final int COLS = 60_000;
    private static final double[] CELLS = {1, 1, 1, 2.5, 0, 0, -0.0, Double.NaN};

    private final DenseMatrix expected = DenseMatrix.allocate(ROWS, COLS);
    private Matrix sparse = SparseMatrix.empty(ROWS, COLS);

    private void writeSomewhere(Random random) {
        int rows = random.nextInt(20) == 0 ? 2 : 1;
        int cols = random.nextInt(20) == 0 ? 1 + random.nextInt(random.nextInt(20) == 0 ? 100 : 3) : 1;
        double[] cells = new double[rows * cols];
        Arrays.setAll(cells, i -> CELLS[random.nextInt(CELLS.length)]);
        int row = random.nextInt(ROWS - rows + 1);
        int col = random.nextInt(COLS / 10);
        expected.assign(row, col, new DenseMatrix(rows, cols, cells));
        sparse = sparse.assign(row, col, new DenseMatrix(rows, cols, cells));
    }

    private static double[] cells(Matrix matrix) {
        return matrix.toDense().copy().array();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void readsWhatWasWrittenInAnyOrder(int seed) {
        Random random = new Random(seed);
        for (int step = 1; step <= 40_000; step++) {
            writeSomewhere(random);
            int row = random.nextInt(ROWS);
            int col = random.nextInt(COLS / 10);
            assertThat((Double) sparse.get(row, col)).isEqualTo((Double) expected.get(row, col));
            if (step % 2000 == 0) {
                assertThat(sparse.sparseEntries()).isEqualTo(expected.countStored());
                Region region = new Region(1, 0, 2, COLS - random.nextInt(2));
                assertThat(cells(sparse.slice(region))).isEqualTo(cells(expected.slice(region)));
                assertThat(cells(sparse)).isEqualTo(expected.array());
            }
        }
    }

    @Test
    void manyThreadsMayReadWhatOneHasJustWritten() {
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            IntStream.range(0, 300).forEach(step -> writeSomewhere(random));
            assertThat(IntStream.range(0, 6).parallel().allMatch(this::readsRight))
                    .isTrue();
        }
    }

    private boolean readsRight(int reader) {
        int row = reader % ROWS;
        double[] read = new double[COLS / 10];
        if (reader % 2 == 0) {
            sparse.readRow(row, 0, read.length, read, 0);
        } else {
            Arrays.setAll(read, col -> sparse.get(row, col));
        }
        return Arrays.equals(read, cells(expected.slice(new Region(row, 0, 1, read.length))));
    }

    /** Moving a row for each cell would move terabytes. The step gives the order: up, down, or scattered. */
    @ParameterizedTest
    @ValueSource(ints = {1, -1, 7_654_321})
    void longRowsAreFilledInTurnWithoutMovingThemForEachCell(int step) {
        int cols = 100_000_000;
        long length = 800_000;
        Matrix filled = Matrix.zeros(2, cols);
        for (long i = 0; i < 2L * length; i++) {
            filled = filled.assign((int) i % 2, Math.floorMod(i / 2 * step, cols), DenseMatrix.ofCell(1));
        }
        assertThat(filled.countNonZeros()).isEqualTo(2L * length);
    }
}
