package dev.weft.scratch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Puts a region of a matrix together from the tiles that it touches. */
final class Assembly {
    private final Layout layout;
    private final IntFunction<Matrix> loader;
    private final @Nullable Workspace workspace;

    /** @param workspace null to use the calling thread alone */
    Assembly(Layout layout, IntFunction<Matrix> loader, @Nullable Workspace workspace) {
        this.layout = layout;
        this.loader = loader;
        this.workspace = workspace;
    }

    DenseMatrix dense(Region region) {
        DenseMatrix cells = DenseMatrix.allocate(region.rows(), region.cols());
        List<Integer> tiles = layout.tiles.touching(region);
        forEach(tiles.size(), workspace, i -> {
            Region place = common(tiles.get(i), region).relativeTo(region);
            cells.assign(place.row(), place.col(), part(tiles.get(i), region));
        });
        return cells;
    }

    SparseMatrix sparse(Region region) {
        List<Integer> tiles = layout.tiles.touching(region);
        SparseMatrix[] parts = new SparseMatrix[tiles.size()];
        forEach(
                parts.length,
                workspace,
                i -> parts[i] = part(tiles.get(i), region).toSparse());
        long entries = 0;
        for (SparseMatrix part : parts) {
            entries += part.entries();
        }
        SparseMatrix.Builder builder = new SparseMatrix.Builder(region.rows(), region.cols(), entries);
        for (int first = 0, top = 0; first < parts.length; ) {
            int end = first;
            for (int width = 0; width < region.cols(); end++) {
                width += parts[end].cols();
            }
            List<SparseMatrix> band = Arrays.asList(parts).subList(first, end);
            for (int r = 0; r < parts[first].rows(); r++) {
                builder.addRow(top++, band, r);
            }
            first = end;
        }
        return builder.build();
    }

    private Region common(int tile, Region region) {
        return requireNonNull(layout.tiles.tile(tile).intersect(region));
    }

    private Matrix part(int tile, Region region) {
        return loader.apply(tile).slice(common(tile, region).relativeTo(layout.tiles.tile(tile)));
    }

    static void forEach(int count, @Nullable Workspace workspace, IntConsumer action) {
        if (workspace != null) {
            workspace.forEachChunk(count, (i, unused) -> action.accept(i));
            return;
        }
        for (int i = 0; i < count; i++) {
            action.accept(i);
        }
    }
}
