package dev.weft.kernel.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.kernel.strip.CellSamples;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PickedRowsTest {
    private static final int ROWS = 8000;

    private final Workspace workspace = CellSamples.workspace();
    private final DenseMatrix matrix = DenseMatrix.allocate(ROWS, 21);

    PickedRowsTest() {
        Arrays.setAll(matrix.array(), cell -> cell * 31 % 17 - 8);
    }

    /** The middle column of three. */
    private static DenseMatrix weightsInEvery(int gap) {
        DenseMatrix wide = DenseMatrix.allocate(ROWS, 3);
        for (int row = gap - 1; row < ROWS; row += gap) {
            wide.set(row, 1, row % 5 - 2);
        }
        return wide.slice(new Region(0, 1, ROWS, 1));
    }

    @Test
    void givesTheDenseProductFromEitherSide() {
        DenseMatrix column = weightsInEvery(20);
        DenseMatrix row = Transposes.ofDense(column, workspace);
        DenseMatrix expected = DenseProduct.of(ProductForm.PLAIN, row, matrix, workspace);

        assertThat(PickedRows.sum(column, matrix, workspace)).isNotNull();
        CellSamples.assertSameBits(Products.multiply(ProductForm.PLAIN, row, matrix, workspace), expected);
        CellSamples.assertSameBits(Products.multiply(ProductForm.LEFT_TRANSPOSED, column, matrix, workspace), expected);
        CellSamples.assertSameBits(
                Products.multiply(ProductForm.LEFT_TRANSPOSED, matrix, column, workspace),
                Transposes.ofDense(expected, workspace));
    }

    @Test
    void leavesAVectorWithManyWeights() {
        assertThat(PickedRows.sum(weightsInEvery(3), matrix, workspace)).isNull();
    }
}
