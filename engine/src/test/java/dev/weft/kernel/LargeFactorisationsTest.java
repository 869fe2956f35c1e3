package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.algebra.Factorisations;
import dev.weft.kernel.algebra.LinearSystems;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.reorganisation.Triangle;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeFactorisationsTest {
    private final ProductOperands operands = new ProductOperands(3);
    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    /** The last panel of 433 has one column. */
    @ParameterizedTest
    @CsvSource({"400, 1", "433, 1", "432, 3", "433, 60", "400, 0"})
    void solvesWithTheSameBitsOnAnyThreadCount(int side, int count) {
        DenseMatrix a = operands.fractions(side, side, 0.5);
        DenseMatrix x = operands.fractions(side, count, 1);
        Matrix b = times(a, x);

        Matrix solved = LinearSystems.solve(a, b, workspace);

        assertClose(solved, x);
        try (ThreadBudget budget = new ThreadBudget(3)) {
            ProductOperands.assertSameBits(LinearSystems.solve(a.toSparse(), b, new Workspace(budget)), solved);
        }
    }

    @Test
    void inverts() {
        DenseMatrix a = operands.fractions(433, 433, 1);

        assertClose(times(times(a, LinearSystems.invert(a, workspace)), a), a);
    }

    @Test
    void factorsIntoAPermutationAndTriangles() {
        DenseMatrix a = operands.fractions(433, 433, 1);

        List<Value> factors = Factorisations.lu(a, workspace);

        Matrix lower = (Matrix) factors.get(1);
        Matrix upper = (Matrix) factors.get(2);
        assertClose(times(lower, upper), times((Matrix) factors.get(0), a));
        assertThat(new double[] {lower.get(70, 70), lower.get(70, 71), upper.get(71, 70)})
                .containsExactly(1, 0, 0);
    }

    @Test
    void findsTheCholeskyFactor() {
        DenseMatrix lower = new Triangle(Triangle.Side.LOWER, false)
                .cellsOf(operands.fractions(433, 433, 1), workspace)
                .toDense();
        for (int i = 0; i < lower.rows(); i++) {
            lower.set(i, i, 20);
        }
        Matrix square = Products.multiply(ProductForm.RIGHT_TRANSPOSED, lower, lower, workspace);

        assertClose(Factorisations.cholesky(square, workspace), lower);
        square.toDense().set(300, 300, -1);
        assertThatThrownBy(() -> Factorisations.cholesky(square, workspace)).hasMessageContaining("positive definite");
    }

    @Test
    void refusesAZeroPivot() {
        DenseMatrix a = operands.fractions(400, 400, 1).assign(0, 250, DenseMatrix.allocate(400, 1));

        assertThatThrownBy(() -> LinearSystems.invert(a, workspace)).hasMessageContaining("singular");
        assertThatThrownBy(() -> Factorisations.lu(a, workspace)).hasMessageContaining("singular");
    }

    private Matrix times(Matrix left, Matrix right) {
        return Products.multiply(ProductForm.PLAIN, left, right, workspace);
    }

    private static void assertClose(Matrix actual, Matrix expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        assertThat(actual.toDense().array()).containsExactly(expected.toDense().array(), within(1e-8));
    }
}
