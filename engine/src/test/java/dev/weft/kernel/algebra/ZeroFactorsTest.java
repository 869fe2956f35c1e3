package dev.weft.kernel.algebra;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static dev.weft.kernel.ProductOperands.transposed;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.ProductOperands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.strip.CellSamples;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZeroFactorsTest {
    private static final double[] SPECIAL = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0};

    private final Workspace workspace = CellSamples.workspace();
    private final ProductOperands operands = new ProductOperands(7);
    private final SplittableRandom random = new SplittableRandom(7);

    private static DenseMatrix byDefinition(DenseMatrix a, DenseMatrix b) {
        DenseMatrix c = DenseMatrix.allocate(a.rows(), b.cols());
        for (int row = 0; row < a.rows(); row++) {
            for (int k = 0; k < a.cols(); k++) {
                for (int col = 0; col < b.cols(); col++) {
                    if (a.get(row, k) != 0 && b.get(k, col) != 0) {
                        c.set(row, col, c.get(row, col) + a.get(row, k) * b.get(k, col));
                    }
                }
            }
        }
        return c;
    }

    private DenseMatrix operand(int rows, int cols) {
        DenseMatrix matrix = operands.whole(rows, cols, random.nextBoolean() ? 0.05 : 0.7);
        if (random.nextInt(4) == 0) {
            Arrays.fill(matrix.array(), 1);
        }
        for (int left = random.nextInt(3) * random.nextInt(4); left > 0; left--) {
            matrix.set(random.nextInt(rows), random.nextInt(cols), SPECIAL[random.nextInt(SPECIAL.length)]);
        }
        return matrix;
    }

    private List<Matrix> layouts(DenseMatrix matrix) {
        return List.of(operands.viewOf(matrix), matrix.toSparse());
    }

    @ParameterizedTest
    @CsvSource({
        "1,1,1",
        "1,40,1",
        "2,3,2",
        "30,1,30",
        "1,3,50",
        "50,3,1",
        "60,2,60",
        "1,50,9",
        "9,50,1",
        "33,40,35",
        "1,8200,16"
    })
    void aZeroContributesNothingInAnyFormAndStorage(int rows, int depth, int cols) {
        for (int trial = 0; trial < (depth > 1000 ? 4 : 25); trial++) {
            DenseMatrix a = operand(rows, depth);
            DenseMatrix b = operand(depth, cols);
            DenseMatrix expected = byDefinition(a, b);
            for (ProductForm form : ProductForm.values()) {
                for (Matrix left : layouts(ProductOperands.left(form, a))) {
                    for (Matrix right : layouts(ProductOperands.right(form, b))) {
                        assertSameBits(
                                Products.multiply(form, left, right, workspace).toDense(), expected);
                    }
                }
            }
        }
    }

    @Test
    void soInASymmetricProductAndOnADiagonalAlone() {
        for (int trial = 0; trial < 25; trial++) {
            DenseMatrix x = operand(30, 20);
            DenseMatrix y = operand(30, 20);

            assertSameBits(
                    Products.multiply(ProductForm.LEFT_TRANSPOSED, x, x, workspace), byDefinition(transposed(x), x));
            assertSameBits(
                    SampledProducts.diagonal(x, y, workspace),
                    Reshaping.takeDiagonal(byDefinition(x, transposed(y)), workspace));
        }
    }
}
