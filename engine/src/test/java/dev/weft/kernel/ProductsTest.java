package dev.weft.kernel;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static dev.weft.kernel.ProductOperands.left;
import static dev.weft.kernel.ProductOperands.right;
import static dev.weft.kernel.ProductOperands.textbookProduct;
import static dev.weft.kernel.ProductOperands.transposed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.ThreadBudget;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProductsTest {
    private static final int[] SIDES = {0, 1, 2, 5, 7, 8, 13, 16, 17, 33, 50};

    private final ProductOperands operands = new ProductOperands(1);
    private final ThreadBudget fourThreads = new ThreadBudget(4);
    private final Workspace parallel = new Workspace(fourThreads);
    private final Workspace serial = new Workspace(new ThreadBudget(1));

    @AfterEach
    void stopThreads() {
        fourThreads.close();
    }

    /** Rows, depth and columns that reach each way of blocking and of sharing among threads. */
    static int[][] largeShapes() {
        return new int[][] {
            {200, 140, 515}, {530, 130, 99}, {16, 9000, 20}, {128, 250, 10}, {3, 70_000, 2}, {9000, 130, 3},
            {1, 300_000, 1}, {12_000, 50, 1}, {50, 12_000, 1}, {1, 12_000, 50}, {1, 50, 12_000}, {3, 150_000, 1},
            {150_000, 3, 1}, {700, 1, 800}, {2, 40, 9001}
        };
    }

    @ParameterizedTest
    @EnumSource
    void multipliesEverySmallShapeInEveryFormat(ProductForm form) {
        for (int rows : SIDES) {
            for (int depth : SIDES) {
                for (int cols : SIDES) {
                    assertExact(form, rows, depth, cols);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("largeShapes")
    void multipliesLargeShapesInEveryFormat(int[] shape) {
        for (ProductForm form : ProductForm.values()) {
            assertExact(form, shape[0], shape[1], shape[2]);
        }
    }

    private void assertExact(ProductForm form, int rows, int depth, int cols) {
        DenseMatrix a = operands.whole(rows, depth, 0.6);
        DenseMatrix b = operands.whole(depth, cols, 0.6);
        DenseMatrix expected = textbookProduct(a, b);
        for (Matrix left : formatsOf(left(form, a))) {
            for (Matrix right : formatsOf(right(form, b))) {
                Matrix product = Products.multiply(form, left, right, parallel);
                assertSameBits(product, expected);
                assertThat(product.sharesStorageWith(left) || product.sharesStorageWith(right)).isFalse();
                spoilAndRecycle(product);
                if (form == ProductForm.LEFT_TRANSPOSED) {
                    assertAdds(left, right, expected);
                }
            }
        }
    }

    private List<Matrix> formatsOf(DenseMatrix matrix) {
        return List.of(operands.viewOf(matrix), matrix.toSparse());
    }

    private void spoilAndRecycle(Matrix product) {
        double[] array = product.toDense().array();
        Arrays.fill(array, Double.NaN);
        parallel.recycle(array);
    }

    private void assertAdds(Matrix left, Matrix right, DenseMatrix product) {
        double[] cells = operands.whole(1, product.array().length + 2, 1).array();
        double[] expected = cells.clone();
        for (int i = 0; i < product.array().length; i++) {
            expected[i + 1] += product.array()[i];
        }
        Products.addLeftTransposed(left, right, new DenseMatrix(product.rows(), product.cols(), cells, 1, product.cols()), parallel);
        assertSameBits(DenseMatrix.column(cells), DenseMatrix.column(expected));
    }

    @ParameterizedTest
    @MethodSource("largeShapes")
    void givesTheSameBitsForViewsAndOnAnyThreadCount(int[] shape) {
        for (ProductForm form : ProductForm.values()) {
            DenseMatrix a = left(form, operands.fractions(shape[0], shape[1], 0.7));
            DenseMatrix b = right(form, operands.fractions(shape[1], shape[2], 0.7));
            assertSameBits(Products.multiply(form, operands.viewOf(a), operands.viewOf(b), parallel), Products.multiply(form, a, b, serial));
            SparseMatrix sparse = a.toSparse();
            assertSameBits(Products.multiply(form, sparse, operands.viewOf(b), parallel), Products.multiply(form, sparse, b, serial));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "17, 5", "40, 40", "300, 70", "20, 9000", "580, 30", "150, 1500"})
    void theSymmetricProductHasTheBitsOfTheGeneralOne(int side, int depth) {
        DenseMatrix wide = operands.fractions(side, depth, 1);
        DenseMatrix tall = transposed(wide);
        DenseMatrix expected = Products.multiply(ProductForm.PLAIN, wide, tall, serial).toDense();
        for (Workspace workspace : List.of(serial, parallel)) {
            assertSameBits(Products.multiply(ProductForm.LEFT_TRANSPOSED, tall, tall, workspace), expected);
            assertSameBits(Products.multiply(ProductForm.RIGHT_TRANSPOSED, wide, wide, workspace), expected);
        }
    }

    @Test
    void namesTheShapesThatTheScriptSees() {
        DenseMatrix a = DenseMatrix.allocate(2, 3);
        DenseMatrix b = DenseMatrix.allocate(4, 5);
        assertThatThrownBy(() -> Products.multiply(ProductForm.PLAIN, a, b, serial))
                .isInstanceOf(ScriptError.class)
                .hasMessageContainingAll("dimensions", "2 x 3", "4 x 5");
        assertThatThrownBy(() -> Products.multiply(ProductForm.LEFT_TRANSPOSED, a, b, serial)).hasMessageContainingAll("3 x 2", "4 x 5");
        assertThatThrownBy(() -> Products.multiply(ProductForm.RIGHT_TRANSPOSED, a, b, serial)).hasMessageContainingAll("2 x 3", "5 x 4");
    }
}
