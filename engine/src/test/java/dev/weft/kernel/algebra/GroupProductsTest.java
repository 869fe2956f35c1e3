package dev.weft.kernel.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupProductsTest {
    private static final double[] ODD_CELLS = {Double.NaN, Double.POSITIVE_INFINITY, 1e308, -1e-320, -0.0};

    private final ThreadBudget budget = new ThreadBudget(2);
    private final Workspace workspace = new Workspace(budget);
    private final SplittableRandom random = new SplittableRandom(1);

    @AfterEach
    void stopThreads() {
        budget.close();
    }

    /** The shapes straddle the edges of tiles, bands, blocks of terms and partial products. */
    @ParameterizedTest
    @CsvSource({
        "67, 16, 1",
        "131, 23, 1",
        "49, 385, 1",
        "53, 801, 1",
        "9000, 61, 1",
        "300, 170, 0.04",
        "9000, 300, 0.04"
    })
    void eachVectorGetsTheBitsOfItsOwnProduct(int rows, int cols, double density) {
        for (int members : new int[] {1, 3, 8, 19}) {
            DenseMatrix cells = view(rows, cols, density, members == 3);
            Matrix matrix = density < 1 ? cells.toSparse() : cells;
            check(ProductForm.PLAIN, matrix, 0, cols, 1, members);
            check(ProductForm.RIGHT_TRANSPOSED, matrix, 0, 1, cols, members);
            check(ProductForm.LEFT_TRANSPOSED, matrix, 0, rows, 1, members);
            check(ProductForm.PLAIN, matrix, 1, 1, rows, members);
            check(ProductForm.RIGHT_TRANSPOSED, matrix, 1, 1, cols, members);
            check(ProductForm.LEFT_TRANSPOSED, matrix, 1, rows, 1, members);
        }
    }

    private void check(ProductForm form, Matrix matrix, int side, int rows, int cols, int members) {
        Value[][] operands = new Value[members][2];
        for (int member = 0; member < members; member++) {
            DenseMatrix vector = view(rows, cols, member % 4 == 2 ? 0.05 : 1, member % 5 == 4);
            for (int cell = 0; member == 6 && cell < vector.cells(); cell++) {
                // Terms that underflow to -0, between terms of zero.
                vector.set(cell / cols, cell % cols, cell % 2 * Double.MIN_VALUE);
            }
            operands[member][side] = matrix;
            operands[member][1 - side] = vector;
        }
        assertThat(GroupProducts.matrixSide(form, operands[0][0], operands[0][1]))
                .isEqualTo(side);

        Value[] products = GroupProducts.multiply(form, operands, workspace);

        for (int member = 0; member < members; member++) {
            Matrix alone =
                    Products.multiply(form, (Matrix) operands[member][0], (Matrix) operands[member][1], workspace);
            Matrix together = (Matrix) products[member];
            assertThat(together.describe()).isEqualTo(alone.describe());
            assertThat(Arrays.mismatch(together.toArray(), alone.toArray()))
                    .as("%s, side %d, member %d of %d", form, side, member, members)
                    .isEqualTo(-1);
        }
    }

    private DenseMatrix view(int rows, int cols, double density, boolean hasOddCell) {
        double[] cells = new double[(rows + 1) * (cols + 2)];
        Arrays.setAll(cells, cell -> random.nextDouble() < density ? random.nextDouble() - 0.5 : 0);
        DenseMatrix view = new DenseMatrix(rows + 1, cols + 2, cells).slice(new Region(1, 1, rows, cols));
        if (hasOddCell) {
            view.set(random.nextInt(rows), random.nextInt(cols), ODD_CELLS[random.nextInt(ODD_CELLS.length)]);
        }
        return view;
    }
}
