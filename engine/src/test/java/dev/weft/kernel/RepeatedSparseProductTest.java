package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import dev.weft.runtime.ThreadBudget;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts for rows of ones and for rows of uneven length change no bit. */
class RepeatedSparseProductTest {
    private static final int ROWS = 70_001;
    private static final int COLS = 100;

    private final Random random = new Random(1);

    private SparseMatrix unevenRows() {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(ROWS, COLS, 0);
        for (int row = 0; row < ROWS; row++) {
            boolean ones = random.nextBoolean();
            for (int col = random.nextInt(40); col < COLS; col += 1 + random.nextInt(40)) {
                builder.add(row, col, ones ? 1 : random.nextGaussian());
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void everyRepeatGivesTheChainOfEachRowEvenAfterAnUpdate(int threads) {
        SparseMatrix matrix = unevenRows();
        DenseMatrix vector = DenseMatrix.column(random.doubles(COLS).toArray());
        try (ThreadBudget budget = new ThreadBudget(threads)) {
            for (int repeat = 0; repeat < 7; repeat++) {
                matrix.assign(repeat, 3, DenseMatrix.ofCell(2.5));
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
        assertThat(matrix.visitingOrder()).isNotNull();
    }
}
