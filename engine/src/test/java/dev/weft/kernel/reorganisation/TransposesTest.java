package dev.weft.kernel.reorganisation;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static dev.weft.kernel.ProductOperands.transposed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.ProductOperands;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransposesTest {
    private final ProductOperands operands = new ProductOperands(2);

    @ParameterizedTest
    @CsvSource({"0, 3", "3, 0", "1, 1", "1, 70", "70, 1", "2, 3", "33, 65", "700, 301", "9, 20000", "20000, 9"})
    void turnsEveryFormat(int rows, int cols) {
        DenseMatrix dense = operands.fractions(rows, cols, 0.3);
        try (ThreadBudget budget = new ThreadBudget(4)) {
            for (Matrix matrix : List.of(dense, operands.viewOf(dense), dense.toSparse())) {
                Matrix result = Transposes.of(matrix, new Workspace(budget));
                assertThat(result.isSparse()).isEqualTo(matrix.isSparse() && result.cols() != 1);
                assertSameBits(transposed(result), dense);
            }
        }
    }

    @Test
    void onlyAContiguousVectorGivesAView() {
        DenseMatrix matrix = operands.fractions(4, 5, 1);
        Workspace workspace = new Workspace(new ThreadBudget(1));
        Matrix row = Transposes.of(matrix.slice(new Region(2, 1, 1, 3)), workspace);
        assertThat(row.sharesStorageWith(matrix)).isTrue();
        assertThat(row.get(2, 0)).isEqualTo(matrix.get(2, 3));
        assertThat(Transposes.of(matrix.slice(new Region(0, 1, 4, 1)), workspace)
                        .sharesStorageWith(matrix))
                .isFalse();
        assertThat(Transposes.of(matrix, workspace).sharesStorageWith(matrix)).isFalse();
    }
}
