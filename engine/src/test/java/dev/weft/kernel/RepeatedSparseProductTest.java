package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short cuts for rows of ones and for rows of uneven length change no bit. */
class RepeatedSparseProductTest {
    private static final int ROWS = 70_001;
    private static final int COLS = 100;

    private final Random random = new Random(1);

    private SparseMatrix unevenRows(double shareOfOnes) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(ROWS, COLS, 0);
        for (int row = 0; row < ROWS; row++) {
            boolean ones = random.nextDouble() < shareOfOnes;
            for (int col = random.nextInt(40); col < COLS; col += 1 + random.nextInt(row % 50 == 0 ? 2 : 40)) {
                builder.add(row, col, ones ? 1 : random.nextGaussian());
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @CsvSource({"1, 0.5", "3, 0.5", "3, 1"})
    void everyRepeatGivesTheChainOfEachRowEvenAfterAnUpdate(int threads, double shareOfOnes) {
        SparseMatrix matrix = unevenRows(shareOfOnes);
        DenseMatrix vector = DenseMatrix.column(random.doubles(COLS).toArray());
        try (ThreadBudget budget = new ThreadBudget(threads)) {
            for (int repeat = 0; repeat < 18; repeat++) {
                if (repeat == 9) {
                    assertThat(matrix.interleavedRows()).isNotNull();
                    matrix.assign(repeat, 3, DenseMatrix.ofCell(2.5));
                }
                double[] expected = new double[ROWS];
                for (int row = 0; row < ROWS; row++) {
                    for (int entry = matrix.start(row); entry < matrix.end(row); entry++) {
                        expected[row] =
                                Math.fma(matrix.values()[entry], vector.get(matrix.columns()[entry], 0), expected[row]);
                    }
                }
                Matrix product = Products.multiply(ProductForm.PLAIN, matrix, vector, new Workspace(budget));
                assertThat(product.toDense().array()).isEqualTo(expected);
            }
        }
        assertThat(matrix.interleavedRows()).isNotNull();
    }
}
