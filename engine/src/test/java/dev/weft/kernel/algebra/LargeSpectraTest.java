package dev.weft.kernel.algebra;

import static dev.weft.kernel.ProductOperands.assertSameBits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.builtin.Samples;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Past the size from which {@code eigen} and {@code svd} leave EJML, on matrices whose values are known. */
class LargeSpectraTest {
    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    @Test
    void eigenvaluesAscendBesideTheirVectors() {
        int side = 450;
        double unit = 1e-300;
        DenseMatrix a = Samples.of(side, side, (r, c) -> unit * (Math.min(r, c) + 1));
        List<Value> eigen = onAnyThreads(own -> Factorisations.eigen(a, own));
        Matrix values = (Matrix) eigen.get(0);
        double tolerance = 1e-14 * values.get(side - 1, 0);

        for (int i = 0; i < side; i++) {
            assertThat(values.get(i, 0))
                    .isCloseTo(unit * Math.pow(valueOfSums(side - 1 - i, side), 2), within(tolerance));
        }
        assertMaps(a, (Matrix) eigen.get(1), values.get(7, 0), (Matrix) eigen.get(1), tolerance);
    }

    @Test
    void singularValuesDescendBesideTheirVectors() {
        int side = 350;
        double unit = 1e300;
        DenseMatrix a = Samples.of(side, 380, (r, c) -> c <= r ? unit : 0);
        List<Value> svd = onAnyThreads(own -> Factorisations.svd(a, own));
        Matrix values = (Matrix) svd.get(1);
        double tolerance = 1e-14 * values.get(0, 0);

        for (int i = 0; i < side; i++) {
            assertThat(values.get(i, i)).isCloseTo(unit * valueOfSums(i, side), within(tolerance));
        }
        assertMaps(a, (Matrix) svd.get(2), values.get(7, 7), (Matrix) svd.get(0), tolerance);
    }

    /** The singular values of a triangle of ones, in descending order. */
    private static double valueOfSums(int index, int side) {
        return 0.5 / Math.sin((2 * index + 1) * Math.PI / (4 * side + 2));
    }

    /** Checks the columns with index 7. */
    private void assertMaps(Matrix a, Matrix from, double value, Matrix to, double tolerance) {
        Matrix image = Products.multiply(ProductForm.PLAIN, a, from.slice(new Region(0, 7, a.cols(), 1)), workspace);
        for (int r = 0; r < a.rows(); r++) {
            assertThat(image.get(r, 0)).isCloseTo(value * to.get(r, 7), within(tolerance));
        }
    }

    /** Also checks that it can be cancelled, and that the workspace is then fit for more. */
    private List<Value> onAnyThreads(Function<Workspace, List<Value>> decomposition) {
        List<Value> expected = decomposition.apply(workspace);
        try (ThreadBudget budget = new ThreadBudget(3)) {
            Workspace shared = new Workspace(budget);
            Cancellation cancellation = new Cancellation();
            cancellation.cancel();
            shared.watch(cancellation);
            assertThatThrownBy(() -> decomposition.apply(shared)).isInstanceOf(Cancellation.Cancelled.class);

            shared.watch(new Cancellation());
            List<Value> actual = decomposition.apply(shared);
            for (int i = 0; i < expected.size(); i++) {
                assertSameBits((Matrix) actual.get(i), (Matrix) expected.get(i));
            }
        }
        return expected;
    }
}
