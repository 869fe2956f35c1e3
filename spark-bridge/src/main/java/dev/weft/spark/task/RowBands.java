package dev.weft.spark.task;

import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.result.Patch;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A result cut into bands of rows, each of which one Spark task merges. */
record RowBands(int rows, int cols, int height) implements Serializable {
    /** A band with more cells is not folded, as that would take too much memory. */
    private static final int MOST_FOLDED_CELLS = 1 << 23;

    static RowBands of(Shape shape, long wanted) {
        return new RowBands(shape.rows(), shape.cols(), (int) ((shape.rows() - 1) / wanted + 1));
    }

    int count() {
        return (rows - 1) / height + 1;
    }

    Region region(int band) {
        int top = band * height;
        return new Region(top, 0, Math.min(height, rows - top), cols);
    }

    /** Adds each write to the patches of the bands that it touches. */
    void split(Patch patch, Map<Integer, Patch> byBand) {
        patch.replay(new Patch.Receiver() {
            @Override
            public void cell(int row, int col, double value) {
                patchOf(row / height).addCell(row, col, value);
            }

            @Override
            public void block(Region region, Value value) {
                for (int band = region.row() / height; band <= (region.row() + region.rows() - 1) / height; band++) {
                    Region common = region(band).intersect(region);
                    if (common != null) {
                        patchOf(band)
                                .addBlock(
                                        common,
                                        value instanceof Matrix cells ? cells.slice(common.relativeTo(region)) : value);
                    }
                }
            }

            private Patch patchOf(int band) {
                return byBand.computeIfAbsent(band, unused -> new Patch());
            }
        });
    }

    /** What has the effect of these patches of one band in this order: a few blocks, unless they write little of it. */
    List<Patch> merge(int band, List<Patch> patches) {
        Region region = region(band);
        long bytes = patches.stream().mapToLong(Patch::bytes).sum();
        if (region.cells() > Math.min(MOST_FOLDED_CELLS, bytes / 2)) {
            return patches;
        }
        Fold fold = new Fold(region);
        patches.forEach(patch -> patch.replay(fold));
        return List.of(fold.result());
    }

    private static final class Fold implements Patch.Receiver {
        private final Region band;
        private final DenseMatrix cells;
        private final BitSet written = new BitSet();

        Fold(Region band) {
            this.band = band;
            this.cells = DenseMatrix.allocate(band.rows(), band.cols());
        }

        @Override
        public void cell(int row, int col, double value) {
            cells.set(row - band.row(), col, value);
            written.set((row - band.row()) * band.cols() + col);
        }

        @Override
        public void block(Region region, Value value) {
            Region place = region.relativeTo(band);
            if (value instanceof Matrix block) {
                cells.assign(place.row(), place.col(), block);
            }
            for (int row = place.row(); row < place.row() + place.rows(); row++) {
                int first = row * band.cols() + place.col();
                written.set(first, first + place.cols());
                if (value instanceof Scalar each) {
                    Arrays.fill(cells.array(), first, first + place.cols(), each.asDouble());
                }
            }
        }

        /** Only what was written, since every other cell keeps its value from before the loop. */
        Patch result() {
            Patch patch = new Patch();
            int cols = band.cols();
            for (int from = written.nextSetBit(0); from >= 0; ) {
                int run = written.nextClearBit(from) - from;
                Region place = from % cols == 0 && run >= cols
                        ? new Region(from / cols, 0, run / cols, cols)
                        : new Region(from / cols, from % cols, 1, Math.min(run, cols - from % cols));
                if (place.cells() == 1) {
                    patch.addCell(band.row() + place.row(), place.col(), cells.array()[from]);
                } else {
                    patch.addBlock(
                            new Region(band.row() + place.row(), place.col(), place.rows(), place.cols()),
                            cells.slice(place));
                }
                from = written.nextSetBit(from + (int) place.cells());
            }
            return patch;
        }
    }
}
