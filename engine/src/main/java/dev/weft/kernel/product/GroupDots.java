package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.DOT_LANES;
import static dev.weft.kernel.product.ProductLoops.DOT_ROWS;
import static dev.weft.kernel.product.ProductLoops.TILE_COLS;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies the rows of a matrix with several vectors in one pass. Each result has the bits of the product with that
 * vector alone. Several threads may use it at once.
 */
public final class GroupDots {
    /** The results of so many rows wait side by side in the first cache. */
    private static final int BAND_ROWS = 64;

    /** A tile goes over so many terms of its rows once for each running sum, so they must stay in the first cache. */
    private static final int BLOCK_STEPS = 48;

    private static final double[] ZEROS = new double[ThinLoops.RUNNING_SUMS];

    private final DenseMatrix[] vectors;
    private final int depth;
    private final int steps;

    /** The vectors as columns, for sparse rows. It is made when the first such matrix comes. */
    private @Nullable DenseMatrix columns;

    /** The same in panels, for dense rows. */
    private double @Nullable [] panels;

    /** @param vectors contiguous, and of one length */
    public GroupDots(DenseMatrix[] vectors) {
        this.vectors = vectors;
        this.depth = (int) vectors[0].cells();
        this.steps = (depth - 1) / DOT_LANES + 1;
    }

    /** It does not for dense rows that are short, or that a product with one vector would cut into parts. */
    public static boolean serves(Matrix matrix) {
        return matrix.isSparse()
                || (matrix.cols() >= VectorProducts.LEAST_DOT_DEPTH
                        && DenseProduct.partsOfDots(matrix.rows(), matrix.cols()) == 1);
    }

    /** A column for each vector. It is null where a cell is not finite, as that takes the care of a product alone. */
    public @Nullable DenseMatrix[] multiply(Matrix matrix, Workspace workspace) {
        DenseMatrix[] results = new DenseMatrix[vectors.length];
        Arrays.setAll(results, member -> workspace.takeMatrix(matrix.rows(), 1));
        long work = matrix.bytes() / Double.BYTES * (1 + vectors.length / DOT_LANES);
        Bands.forEach(matrix.rows(), BAND_ROWS, work, workspace, (first, count, own) -> {
            if (matrix instanceof DenseMatrix dense) {
                withRunningSums(Strided.of(dense), first, count, results, own);
            } else {
                inOrder((SparseMatrix) matrix, first, count, results, own);
            }
        });
        @Nullable DenseMatrix[] finite = new DenseMatrix[results.length];
        Arrays.setAll(finite, member -> CellTests.areFinite(results[member]) ? results[member] : null);
        return finite;
    }

    private void inOrder(SparseMatrix matrix, int first, int count, DenseMatrix[] results, Workspace workspace) {
        DenseMatrix right = columns(workspace);
        int width = right.cols();
        double[] band = workspace.take(BAND_ROWS * width);
        for (int top = first, rows; top < first + count; top += rows) {
            workspace.poll();
            rows = Math.min(BAND_ROWS, first + count - top);
            for (int row = 0; row != rows; row++) {
                SparseDenseProduct.combineRows(matrix, top + row, right, band, row * width);
            }
            for (int member = 0; member != vectors.length; member++) {
                Strided.copyLine(rows, band, member, width, results[member].array(), top, 1);
            }
        }
        workspace.recycle(band);
    }

    /** As in {@link VectorProducts}, the rows of a tile lie a quarter of the range apart, for the prefetcher. */
    private void withRunningSums(Strided a, int first, int count, DenseMatrix[] results, Workspace workspace) {
        ProductWarmUp.ThinDots.ensure();
        double[] sums = workspace.take(ThinLoops.RUNNING_SUMS);
        double[] band = workspace.take(BAND_ROWS * panelCount() * TILE_COLS);
        int gap = count / DOT_ROWS;
        for (int done = 0, tiles; done < gap; done += tiles) {
            workspace.poll();
            tiles = Math.min(BAND_ROWS / DOT_ROWS, gap - done);
            runTiles(a, first + done, tiles, DOT_ROWS, gap, sums, band, results);
        }
        if (count % DOT_ROWS != 0) {
            runTiles(a, first + gap * DOT_ROWS, 1, count % DOT_ROWS, 1, sums, band, results);
        }
        workspace.recycle(sums);
        workspace.recycle(band);
    }

    private void runTiles(
            Strided a, int top, int tiles, int rows, int gap, double[] sums, double[] band, DenseMatrix[] results) {
        double[] factors = panels();
        int tileCells = DOT_ROWS * TILE_COLS;
        int tileStep = panelCount() * tileCells;
        for (int tile = 0; tile != tiles; tile++) {
            int aAt = a.at(top + tile, 0);
            int panelAt = 0;
            for (int bandAt = tile * tileStep; bandAt != (tile + 1) * tileStep; bandAt += tileCells) {
                for (int step = 0, taken; step != steps; step += taken) {
                    taken = Math.min(BLOCK_STEPS, steps - step);
                    ThinLoops.dots(
                            rows,
                            taken,
                            a.array(),
                            aAt + step * DOT_LANES,
                            aAt + depth - DOT_LANES,
                            gap * a.rowStep(),
                            factors,
                            panelAt,
                            step == 0 ? ZEROS : sums,
                            sums);
                    panelAt += taken * DOT_LANES * TILE_COLS;
                }
                ThinLoops.fold(sums, band, bandAt);
            }
        }
        for (int member = 0; member != vectors.length; member++) {
            int at = member / TILE_COLS * tileCells + member % TILE_COLS;
            for (int row = 0; row != rows; row++) {
                Strided.copyLine(
                        tiles, band, at + row * TILE_COLS, tileStep, results[member].array(), top + row * gap, 1);
            }
        }
    }

    private int panelCount() {
        return (vectors.length - 1) / TILE_COLS + 1;
    }

    private synchronized DenseMatrix columns(Workspace workspace) {
        if (columns == null) {
            columns = workspace.takeMatrix(depth, GroupSums.paddedWidth(vectors.length));
            GroupSums.interleave(vectors, 0, columns);
        }
        return columns;
    }

    /** In the order in which {@link ThinLoops#dots} reads them. The last step has zeros where it repeats a term. */
    private synchronized double[] panels() {
        if (panels != null) {
            return panels;
        }
        int panelCells = steps * DOT_LANES * TILE_COLS;
        double[] packed = new double[Matrix.denseLength(panelCount(), panelCells)];
        for (int member = 0; member != vectors.length; member++) {
            int at = member / TILE_COLS * panelCells + member % TILE_COLS;
            for (int block = 0; block < steps; block += BLOCK_STEPS) {
                at = packBlock(vectors[member], block, Math.min(steps, block + BLOCK_STEPS), packed, at);
            }
        }
        panels = packed;
        return packed;
    }

    private int packBlock(DenseMatrix vector, int from, int until, double[] packed, int at) {
        for (int lane = 0; lane != DOT_LANES; lane++) {
            for (int step = from; step != until; step++, at += TILE_COLS) {
                int term = Math.min(step * DOT_LANES, depth - DOT_LANES) + lane;
                packed[at] = term < step * DOT_LANES ? 0 : vector.array()[vector.offset() + term];
            }
        }
        return at;
    }

    /** Once no thread uses it any more. */
    public void release(Workspace workspace) {
        if (columns != null) {
            workspace.recycle(columns);
        }
    }
}
