package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.ProductForm;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded operands for products, and the textbook product to compare with. */
public final class ProductOperands {
    private final SplittableRandom random;

    public ProductOperands(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** Small whole numbers, whose products are exact in any order. */
    public DenseMatrix whole(int rows, int cols, double density) {
        DenseMatrix matrix = DenseMatrix.allocate(rows, cols);
        Arrays.setAll(matrix.array(), i -> random.nextDouble() < density ? random.nextInt(-4, 5) : 0);
        return matrix;
    }

    /** Fractions, whose products show any change in the order of rounding. */
    public DenseMatrix fractions(int rows, int cols, double density) {
        DenseMatrix matrix = DenseMatrix.allocate(rows, cols);
        Arrays.setAll(matrix.array(), i -> random.nextDouble() < density ? random.nextDouble(-1, 1) : 0);
        return matrix;
    }

    /** The same cells amid NaNs, which spoil any result that reads past an edge. */
    public DenseMatrix viewOf(DenseMatrix matrix) {
        int stride = matrix.cols() + random.nextInt(1, 9);
        int offset = random.nextInt(1, 9);
        double[] array = new double[offset + (matrix.rows() + 1) * stride];
        Arrays.fill(array, Double.NaN);
        return new DenseMatrix(matrix.rows(), matrix.cols(), array, offset, stride).assign(0, 0, matrix);
    }

    public static DenseMatrix transposed(Matrix matrix) {
        DenseMatrix result = DenseMatrix.allocate(matrix.cols(), matrix.rows());
        Arrays.setAll(result.array(), i -> matrix.get(i % matrix.rows(), i / matrix.rows()));
        return result;
    }

    /** What to pass on the left so that the form reads it as {@code matrix}. */
    public static DenseMatrix left(ProductForm form, DenseMatrix matrix) {
        return form == ProductForm.LEFT_TRANSPOSED ? transposed(matrix) : matrix;
    }

    public static DenseMatrix right(ProductForm form, DenseMatrix matrix) {
        return form == ProductForm.RIGHT_TRANSPOSED ? transposed(matrix) : matrix;
    }

    public static DenseMatrix textbookProduct(DenseMatrix a, DenseMatrix b) {
        DenseMatrix c = DenseMatrix.allocate(a.rows(), b.cols());
        for (int row = 0; row < a.rows(); row++) {
            for (int k = 0; k < a.cols(); k++) {
                for (int col = 0; col < b.cols(); col++) {
                    c.set(row, col, Math.fma(a.get(row, k), b.get(k, col), c.get(row, col)));
                }
            }
        }
        return c;
    }

    public static void assertSameBits(Matrix actual, Matrix expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        assertThat(Arrays.mismatch(
                        actual.toDense().copy().array(),
                        expected.toDense().copy().array()))
                .as("the first cell that differs in %s", actual.describe())
                .isEqualTo(-1);
    }
}
