package dev.weft.kernel.algebra;

import static dev.weft.kernel.ProductOperands.textbookProduct;
import static dev.weft.kernel.ProductOperands.transposed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.ProductOperands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.CellSamples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditioningTest {
    private final Workspace workspace = CellSamples.workspace();
    private final ProductOperands operands = new ProductOperands(5);
    private final SplittableRandom random = new SplittableRandom(5);

    private static DenseMatrix hilbert(int side) {
        DenseMatrix matrix = DenseMatrix.allocate(side, side);
        Arrays.setAll(matrix.array(), cell -> 1.0 / (cell / side + cell % side + 1));
        return matrix;
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 10, 40, 210})
    void aDependentColumnIsRefused(int side) {
        for (int trial = 0; trial <= 600 / side / side * 5; trial++) {
            DenseMatrix square =
                    textbookProduct(operands.fractions(side, side - 1, 1), operands.fractions(side - 1, side, 1));
            DenseMatrix tall = textbookProduct(operands.fractions(2 * side, side, 1), square);
            DenseMatrix normal = textbookProduct(transposed(tall), tall);
            for (DenseMatrix a : List.of(square, tall, normal)) {
                assertThatThrownBy(() -> LinearSystems.solve(a, operands.fractions(a.rows(), 1, 1), workspace))
                        .hasMessageContaining("singular");
            }
            assertThatThrownBy(() -> LinearSystems.invert(square, workspace)).hasMessageContaining("singular");
            assertThatThrownBy(() -> Factorisations.lu(square, workspace)).hasMessageContaining("singular");
            assertThatThrownBy(() -> Factorisations.cholesky(normal, workspace))
                    .hasMessageContaining("positive definite");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 40, 210})
    void badScalingAloneIsSolved(int side) {
        for (int rows : new int[] {side, side + 3}) {
            DenseMatrix plain = operands.fractions(rows, side, 1);
            DenseMatrix x = operands.fractions(side, 1, 1);
            int[] byRow = random.ints(rows, -100, 100).toArray();
            int[] byCol = random.ints(side, -100, 100).toArray();
            // Weights that differ so much leave least squares to the heaviest rows, which must then be solved in order.
            DenseMatrix a = Equilibration.divide(plain, byRow, rows == side ? byCol : new int[side]);
            DenseMatrix b = Equilibration.divide(textbookProduct(plain, x), byRow, new int[1]);

            List<Matrix> solutions = new ArrayList<>(List.of(LinearSystems.solve(a, b, workspace)));
            if (rows == side) {
                solutions.add(textbookProduct(LinearSystems.invert(a, workspace).toDense(), b));
                assertThat(Factorisations.lu(a, workspace)).hasSize(3);
            }

            for (Matrix found : solutions) {
                for (int r = 0; r < side; r++) {
                    assertThat(Math.scalb(found.get(r, 0), rows == side ? -byCol[r] : 0))
                            .isCloseTo(x.get(r, 0), within(1e-7));
                }
            }
        }
    }

    @Test
    void leastSquaresTakesColumnsOfAnyScale() {
        DenseMatrix a = new DenseMatrix(3, 2, new double[] {1, 1e-20, 1, 2e-20, 1, 3e-20});

        assertThat(LinearSystems.solve(a, DenseMatrix.column(2, 3, 4), workspace)
                                .get(1, 0)
                        / 1e20)
                .isCloseTo(1, within(1e-13));
    }

    @Test
    void theLimitLiesWhereNoDigitIsLeft() {
        assertThat(LinearSystems.invert(hilbert(11), workspace).get(0, 0)).isCloseTo(121, within(1.0));
        assertThatThrownBy(() -> LinearSystems.invert(hilbert(13), workspace)).hasMessageContaining("singular");
    }

    @Test
    void aDeterminantKeepsRowsOfOtherScales() {
        DenseMatrix a = new DenseMatrix(2, 2, new double[] {1e-200, 2e-200, 1e200, 1e200});

        assertThat(Factorisations.determinant(a)).isCloseTo(-1, within(1e-15));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e200, 1e-200})
    void decompositionsOfHugeAndTinyCells(double size) {
        DenseMatrix a = new DenseMatrix(2, 2, new double[] {3 * size, 4 * size, 4 * size, -3 * size});

        assertThat(((Matrix) Factorisations.svd(a, workspace).get(1)).get(0, 0) / size)
                .isCloseTo(5, within(1e-13));
        assertThat(((Matrix) Factorisations.eigen(a, workspace).get(0)).get(1, 0) / size)
                .isCloseTo(5, within(1e-13));
        assertThat(Math.abs(((Matrix) Factorisations.qr(a, workspace).get(1)).get(0, 0)) / size)
                .isCloseTo(5, within(1e-13));
    }
}
