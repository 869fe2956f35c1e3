package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.algebra.LinearSystems;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.reorganisation.RandomMatrices;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.kernel.statistics.Quantiles;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KernelCancellationTest {
    private static final ProductOperands OPERANDS = new ProductOperands(5);
    private static final DenseMatrix SQUARE = OPERANDS.fractions(400, 400, 0.1);
    private static final SparseMatrix SPARSE = SQUARE.toSparse();
    private static final DenseMatrix SHORT = OPERANDS.fractions(400, 1, 1);
    private static final DenseMatrix LONG = OPERANDS.fractions(600_000, 1, 1);

    enum Kernel {
        TILES(own -> Products.multiply(ProductForm.PLAIN, SQUARE, SQUARE, own)),
        DOTS(own -> Products.multiply(ProductForm.PLAIN, SQUARE, SHORT, own)),
        WEIGHTED_ROWS(own -> Products.multiply(ProductForm.LEFT_TRANSPOSED, SQUARE, SHORT, own)),
        SPARSE_DOTS(own -> Products.multiply(ProductForm.PLAIN, SPARSE, SHORT, own)),
        SPARSE_SPREAD(own -> Products.multiply(ProductForm.LEFT_TRANSPOSED, SPARSE, SQUARE, own)),
        SPARSE_ROWS(own -> Products.multiply(ProductForm.PLAIN, SPARSE, SQUARE, own)),
        BOTH_SPARSE(own -> Products.multiply(ProductForm.PLAIN, SPARSE, SPARSE, own)),
        CELLS(own -> (Matrix) Cells.unary(UnaryOp.SIN, LONG, own)),
        TRANSPOSE(own -> Transposes.of(SQUARE, own)),
        SORT(own -> Ordering.rows(LONG, new int[] {0}, false, true, own)),
        MEDIAN(own -> DenseMatrix.ofCell(new Quantiles(LONG, null, own).median())),
        DRAW(own -> RandomMatrices.of(400, 400, new RandomMatrices.StandardNormal(), 1, 7, own)),
        SAMPLE(own -> RandomMatrices.sampleDistinct(1000, 900, 7, own)),
        SOLVE(own -> LinearSystems.solve(SQUARE, SHORT, own)),
        LEAST_SQUARES(own -> LinearSystems.solve(LONG, LONG, own));

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
        private final Function<Workspace, Matrix> run;

        Kernel(Function<Workspace, Matrix> run) {
            this.run = run;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCancelledKernelStopsAndLeavesTheWorkspaceFitForMore(Kernel kernel) {
        Cancellation cancelled = new Cancellation();
        cancelled.cancel();
        Matrix expected = kernel.run.apply(new Workspace(new ThreadBudget(1)));
        for (int threads : new int[] {1, 3}) {
            try (ThreadBudget budget = new ThreadBudget(threads)) {
                Workspace workspace = new Workspace(budget);

                workspace.watch(cancelled.child());
                assertThatThrownBy(() -> kernel.run.apply(workspace)).isInstanceOf(Cancellation.Cancelled.class);

                workspace.watch(new Cancellation());
                ProductOperands.assertSameBits(kernel.run.apply(workspace), expected);
            }
        }
    }

    @Test
    void chunksThatHaveNotStartedNeverDo() {
        Cancellation cancellation = new Cancellation();
        AtomicInteger started = new AtomicInteger();
        try (ThreadBudget budget = new ThreadBudget(3)) {
            Workspace workspace = new Workspace(budget);
            workspace.watch(cancellation);

            assertThatThrownBy(() -> workspace.forEachChunk(100, (chunk, own) -> {
                        started.incrementAndGet();
                        cancellation.cancel();
                    }))
                    .isInstanceOf(Cancellation.Cancelled.class);
        }
        assertThat(started.get()).isBetween(1, 3);
    }
}
