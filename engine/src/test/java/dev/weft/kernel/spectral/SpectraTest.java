package dev.weft.kernel.spectral;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.builtin.Samples;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code -Dweft.side=N} sets the side of the largest matrices. */
class SpectraTest {
    private static final int[] SIDES = {1, 2, 3, 17, Integer.getInteger("weft.side", 70)};

    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    /** Each is symmetric where it is square. */
    enum Kind {
        RANDOM,
        ZERO,
        ONES,
        IDENTITY,
        NEAR_IDENTITY,
        RANK_TWO,
        EMPTY_LINES,
        FALLING,
        RISING,
        HILBERT,
        SECOND_DIFFERENCES,
        GLUED_WILKINSON,
        NO_DIAGONAL,
        TINY_BLOCK,
        SUBNORMAL_CELLS,
        HUGE,
        TINY;

        double cell(int r, int c, int side) {
            double noise = new SplittableRandom(7919L * Math.min(r, c) + 104_729L * Math.max(r, c)).nextDouble(-1, 1);
            int distance = Math.abs(r - c);
            return switch (this) {
                case RANDOM -> noise;
                case ZERO -> 0;
                case ONES -> 1;
                case IDENTITY -> r == c ? 1 : 0;
                case NEAR_IDENTITY -> (r == c ? 1 : 0) + 1e-14 * noise;
                case RANK_TWO -> Math.cos(r - c);
                case EMPTY_LINES -> r % 3 == 0 || c % 3 == 0 ? 0 : noise;
                case FALLING -> noise * Math.pow(1e-150, (r + c) / (double) side);
                case RISING -> noise * Math.pow(1e6, (r + c) / (double) side);
                case HILBERT -> 1.0 / (r + c + 1);
                case SECOND_DIFFERENCES -> distance == 0 ? 2 : distance == 1 ? -1 : 0;
                case GLUED_WILKINSON ->
                    distance == 0 ? Math.abs(r % 21 - 10) : distance > 1 ? 0 : Math.max(r, c) % 21 == 0 ? 1e-9 : 1;
                case NO_DIAGONAL -> distance == 1 ? noise : 0;
                case TINY_BLOCK -> r + c == 0 ? 1 : r * c == 0 ? 0 : 1e-130 * noise;
                case SUBNORMAL_CELLS -> r + c == 0 ? 1 : distance > 1 ? 0 : 1e-320 * noise;
                case HUGE -> 0x1p100 * noise;
                case TINY -> 0x1p-100 * noise;
            };
        }

        DenseMatrix matrix(int rows, int cols) {
            return Samples.of(rows, cols, (r, c) -> cell(r, c, Math.max(rows, cols)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void orthonormalEigenvectorsRebuildTheMatrix(Kind kind) {
        for (int side : SIDES) {
            DenseMatrix a = kind.matrix(side, side);
            SymmetricEigen eigen = SymmetricEigen.of(a.copy(), workspace);
            assertDecomposes(a, eigen.vectors(), eigen.values(), eigen.vectors());
        }
    }

    @ParameterizedTest
    @EnumSource
    void orthonormalSingularVectorsRebuildTheMatrix(Kind kind) {
        for (int side : SIDES) {
            for (DenseMatrix a :
                    Arrays.asList(kind.matrix(side, side), kind.matrix(2 * side, side), kind.matrix(side, side + 1))) {
                SingularValues svd = SingularValues.of(a.copy(), workspace);
                assertDecomposes(a, svd.left(), svd.values(), svd.right());
                assertThat(sorted(svd.values())[0]).isNotNegative();
            }
        }
    }

    /** Going through {@code t(A) %*% A} would lose all below 1e-8. */
    @Test
    void smallAndRepeatedValuesAreFound() {
        int side = 45;
        IntToDoubleFunction value = i -> Math.pow(10, i / 3 - 14);
        DenseMatrix values = Samples.of(side, 1, (r, c) -> value.applyAsDouble(r));
        SingularValues bases = SingularValues.of(Kind.RANDOM.matrix(80, side), workspace);

        assertThat(sorted(SingularValues.of(rebuilt(bases.left(), values, bases.right()), workspace)
                        .values()))
                .containsExactly(values.toArray(), within(4e-15));
        assertThat(sorted(SymmetricEigen.of(rebuilt(bases.right(), values, bases.right()), workspace)
                        .values()))
                .containsExactly(values.toArray(), within(4e-15));
    }

    @Test
    void aDiagonalKeepsItsCellsExactly() {
        double[] cells = {1e-30, 0.1, 0.1, 3, 7e20};
        DenseMatrix a = Samples.of(5, 5, (r, c) -> r == c ? cells[2 * r % 5] : 0);

        assertThat(sorted(SymmetricEigen.of(a.copy(), workspace).values())).containsExactly(cells);
    }

    @Test
    void cellsBelowTheDiagonalAreIgnored() {
        DenseMatrix a = Kind.RANDOM.matrix(40, 40);
        DenseMatrix upper = Samples.of(40, 40, (r, c) -> r > c ? 9 : a.get(r, c));

        assertSameBits(
                SymmetricEigen.of(upper, workspace).vectors(),
                SymmetricEigen.of(a, workspace).vectors());
    }

    @Test
    void aSymmetricProductInPartsHasTheSameBitsOnAnyThreads() {
        int side = 1027;
        DenseMatrix a = Kind.RANDOM.matrix(side, side);
        DenseMatrix x = Kind.RANDOM.matrix(1, side);
        DenseMatrix product = SymmetricProduct.of(a, x, workspace);

        assertThat(distance(product, DenseProduct.of(ProductForm.PLAIN, x, a, workspace)))
                .isLessThan(1e-11);
        try (ThreadBudget budget = new ThreadBudget(3)) {
            assertSameBits(SymmetricProduct.of(a, x, new Workspace(budget)), product);
        }
    }

    private void assertDecomposes(DenseMatrix a, DenseMatrix left, DenseMatrix values, DenseMatrix right) {
        double tolerance = Math.ulp(1.0) * (8 + 2 * Math.max(a.rows(), a.cols()));
        double norm = Arrays.stream(values.toArray()).map(Math::abs).max().orElseThrow();
        assertThat(distance(rebuilt(left, values, right), a))
                .as("the residual of %d x %d", a.rows(), a.cols())
                .isLessThanOrEqualTo(tolerance * norm);
        for (DenseMatrix vectors : Arrays.asList(left, right)) {
            DenseMatrix dots = DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, vectors, vectors, workspace);
            assertThat(distance(dots, Submatrices.identity(dots.rows())))
                    .as("the orthogonality of %d x %d", a.rows(), a.cols())
                    .isLessThanOrEqualTo(tolerance);
        }
    }

    private DenseMatrix rebuilt(DenseMatrix left, DenseMatrix values, DenseMatrix right) {
        DenseMatrix scaled = Samples.of(left.cols(), left.rows(), (r, c) -> left.get(c, r) * values.get(c, 0));
        return DenseProduct.of(ProductForm.PLAIN, scaled, right, workspace);
    }

    /** NaN if a cell is. */
    private static double distance(DenseMatrix a, DenseMatrix b) {
        double most = 0;
        for (int r = 0; r < a.rows(); r++) {
            for (int c = 0; c < a.cols(); c++) {
                most = Math.max(most, Math.abs(a.get(r, c) - b.get(r, c)));
            }
        }
        return most;
    }

    private static double[] sorted(DenseMatrix values) {
        return Arrays.stream(values.toArray()).sorted().toArray();
    }
}
