package dev.weft.builtin;

import dev.weft.data.matrix.DenseMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Seeded matrices whose cells are hard in different ways. */
public enum Samples {
    NORMAL(Random::nextGaussian),
    FEW_VALUES(random -> random.nextInt(5) - 2),
    MOSTLY_ZERO(random -> random.nextInt(40) == 0 ? random.nextInt(9) - 4 : 0),
    ALL_MAGNITUDES(random -> Double.longBitsToDouble(random.nextLong())),
    CLOSE_TOGETHER(random -> 1 + Math.ulp(1.0) * random.nextInt(1000)),
    SPECIAL(random -> new double[] {0, -0.0, 1, -1, Double.NaN, 1 / 0.0, -1 / 0.0}[random.nextInt(7)]);

    @SuppressWarnings("ImmutableEnumChecker")
    private final ToDoubleFunction<Random> cell;

    Samples(ToDoubleFunction<Random> cell) {
        this.cell = cell;
    }

    public DenseMatrix matrix(int rows, int cols) {
        Random random = new Random(31L * rows + cols);
        return of(rows, cols, (row, col) -> cell.applyAsDouble(random));
    }

    public interface Cell {
        double at(int row, int col);
    }

    public static DenseMatrix of(int rows, int cols, Cell cell) {
        double[] cells = new double[rows * cols];
        Arrays.setAll(cells, i -> cell.at(i / cols, i % cols));
        return new DenseMatrix(rows, cols, cells);
    }
}
