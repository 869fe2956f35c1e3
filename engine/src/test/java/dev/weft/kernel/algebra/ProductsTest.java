package dev.weft.kernel.algebra;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static dev.weft.kernel.ProductOperands.left;
import static dev.weft.kernel.ProductOperands.right;
import static dev.weft.kernel.ProductOperands.textbookProduct;
import static dev.weft.kernel.ProductOperands.transposed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.ProductOperands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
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
            {150_000, 3, 1}, {700, 1, 800}, {2, 40, 9001}, {387, 130, 260}, {40, 300, 1601}, {5000, 9, 1}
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
                assertThat(product.sharesStorageWith(left) || product.sharesStorageWith(right))
                        .isFalse();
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
        Products.addLeftTransposed(
                left, right, new DenseMatrix(product.rows(), product.cols(), cells, 1, product.cols()), parallel);
        assertSameBits(DenseMatrix.column(cells), DenseMatrix.column(expected));
    }

    @ParameterizedTest
    @MethodSource("largeShapes")
    void givesTheSameBitsForViewsAndOnAnyThreadCount(int[] shape) {
        for (ProductForm form : ProductForm.values()) {
            DenseMatrix a = left(form, operands.fractions(shape[0], shape[1], 0.7));
            DenseMatrix b = right(form, operands.fractions(shape[1], shape[2], 0.7));
            assertSameBits(
                    Products.multiply(form, operands.viewOf(a), operands.viewOf(b), parallel),
                    Products.multiply(form, a, b, serial));
            SparseMatrix sparse = a.toSparse();
            assertSameBits(
                    Products.multiply(form, sparse, operands.viewOf(b), parallel),
                    Products.multiply(form, sparse, b, serial));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "17, 5", "40, 40", "300, 70", "20, 9000", "580, 30", "150, 1500"})
    void theSymmetricProductHasTheBitsOfTheGeneralOne(int side, int depth) {
        DenseMatrix wide = operands.fractions(side, depth, 1);
        DenseMatrix tall = transposed(wide);
        DenseMatrix expected =
                Products.multiply(ProductForm.PLAIN, wide, tall, serial).toDense();
        for (Workspace workspace : List.of(serial, parallel)) {
            assertSameBits(Products.multiply(ProductForm.LEFT_TRANSPOSED, tall, tall, workspace), expected);
            assertSameBits(Products.multiply(ProductForm.RIGHT_TRANSPOSED, wide, wide, workspace), expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachCellOfAGeneralProductIsOneChainOfFusedSteps(ProductForm form) {
        assumeTrue(VectorSupport.isAvailable(), "the library rounds each product");
        DenseMatrix a = operands.fractions(29, 300, 1);
        DenseMatrix b = operands.fractions(300, 43, 1);
        assertSameBits(Products.multiply(form, left(form, a), right(form, b), serial), textbookProduct(a, b));
    }

    @Test
    void aDotProductHasEightRunningSumsOnAnyVectorWidth() {
        assumeTrue(VectorSupport.isAvailable(), "the library has one running sum");
        DenseMatrix a = operands.fractions(41, 51, 1);
        DenseMatrix x = operands.fractions(51, 1, 1);
        DenseMatrix expected = DenseMatrix.allocate(41, 1);
        for (int row = 0; row < 41; row++) {
            double[] sums = new double[8];
            for (int k = 0; k < 51; k++) {
                int lane = k < 48 ? k % 8 : k - 43;
                sums[lane] = Math.fma(a.get(row, k), x.get(k, 0), sums[lane]);
            }
            expected.set(
                    row, 0, ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7])));
        }
        assertSameBits(Products.multiply(ProductForm.PLAIN, a, x, serial), expected);
    }

    @ParameterizedTest
    @CsvSource({"9, 19, 1", "1, 19, 21", "21, 19, 1", "9, 19, 21", "9, 19, 3", "3, 19, 21"})
    void anInfinityOrNaNReachesOnlyItsOwnCells(int rows, int depth, int cols) {
        for (double odd : new double[] {Double.POSITIVE_INFINITY, Double.NaN}) {
            for (int k = 0; k < depth; k++) {
                DenseMatrix a = DenseMatrix.allocate(rows, depth);
                DenseMatrix b = DenseMatrix.allocate(depth, cols);
                Arrays.fill(a.array(), 1);
                Arrays.fill(b.array(), 2);
                a.set(rows / 2, k, odd);
                b.set(k, cols / 2, cols > 1 ? odd : 2);
                for (ProductForm form : ProductForm.values()) {
                    assertSameBits(
                            Products.multiply(form, left(form, a), right(form, b), serial), textbookProduct(a, b));
                }
            }
        }
    }

    @Test
    void twoSparseOperandsGiveTheFormatThatSuitsTheResult() {
        for (double density : new double[] {0.001, 0.01, 0.2}) {
            DenseMatrix a = operands.whole(300, 400, density);
            DenseMatrix b = operands.whole(400, 500, density);
            DenseMatrix expected = textbookProduct(a, b);
            Matrix product = Products.multiply(ProductForm.PLAIN, a.toSparse(), b.toSparse(), parallel);
            assertSameBits(product, expected);
            assertThat(product).isInstanceOf(density < 0.1 ? SparseMatrix.class : DenseMatrix.class);
            assertThat(product.toSparse().entries()).isEqualTo(expected.countNonZeros());
        }
    }

    @Test
    void aVeryWideSparseProductTakesMemoryForItsEntriesOnly() {
        int width = 2_000_000_000;
        SparseMatrix.Builder wide = new SparseMatrix.Builder(2, width, 3);
        wide.add(0, 7, 1);
        wide.add(0, width - 1, 2);
        wide.add(1, 7, -1);
        SparseMatrix ones = new DenseMatrix(2, 2, new double[] {1, 1, 0, 3}).toSparse();
        SparseMatrix product =
                Products.multiply(ProductForm.PLAIN, ones, wide.build(), serial).toSparse();
        assertThat(product.entries()).isEqualTo(2);
        assertThat(product.get(0, width - 1)).isEqualTo(2);
        assertThat(product.get(1, 7)).isEqualTo(-3);
    }

    @Test
    void readsRowViewsOfASparseOperand() {
        DenseMatrix all = operands.whole(900, 200, 0.05);
        Region rows = new Region(300, 0, 400, 200);
        Matrix view = all.toSparse().slice(rows);
        DenseMatrix w = operands.whole(200, 1, 1);
        DenseMatrix v = operands.whole(400, 9, 1);
        assertThat(view).isInstanceOf(SparseMatrix.class);
        assertSameBits(Products.multiply(ProductForm.PLAIN, view, w, serial), textbookProduct(all.slice(rows), w));
        assertAdds(view, v, textbookProduct(transposed(view), v));
    }

    @Test
    void namesTheShapesThatTheScriptSees() {
        DenseMatrix a = DenseMatrix.allocate(2, 3);
        DenseMatrix b = DenseMatrix.allocate(4, 5);
        assertThatThrownBy(() -> Products.multiply(ProductForm.PLAIN, a, b, serial))
                .isInstanceOf(ScriptError.class)
                .hasMessageContainingAll("dimensions", "2 x 3", "4 x 5");
        assertThatThrownBy(() -> Products.multiply(ProductForm.LEFT_TRANSPOSED, a, b, serial))
                .hasMessageContainingAll("3 x 2", "4 x 5");
        assertThatThrownBy(() -> Products.multiply(ProductForm.RIGHT_TRANSPOSED, a, b, serial))
                .hasMessageContainingAll("2 x 3", "5 x 4");
    }
}
