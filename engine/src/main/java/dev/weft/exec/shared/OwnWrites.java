package dev.weft.exec.shared;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Slices;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the running iteration has written to one result, for it to read back. */
final class OwnWrites {
    private record Block(Region region, Value value) {}

    private final WorkerProgress progress;
    private final @Nullable Matrix dense;
    private @Nullable WrittenTiles tiles;
    private final List<Block> blocks = new ArrayList<>();

    /** Each is newer than every block that covers it. */
    private Map<Long, Double> cells = new HashMap<>();

    private long iteration = -1;

    OwnWrites(WorkerProgress progress, @Nullable Value start) {
        this.dense = start instanceof Matrix matrix && !matrix.isSparse() ? matrix : null;
        this.progress = progress;
    }

    private void catchUp() {
        if (iteration != progress.iteration) {
            iteration = progress.iteration;
            blocks.clear();
            tiles = null;
            // Clearing a map costs the greatest size that it ever had.
            cells = cells.isEmpty() ? cells : new HashMap<>();
        }
    }

    void addCell(int row, int col, double value) {
        WrittenTiles many = tilesForMore();
        if (many != null) {
            many.cell(row, col, value);
        } else {
            cells.put(key(row, col), value);
        }
    }

    /** Null while the iteration's writes are few enough to list. */
    private @Nullable WrittenTiles tilesForMore() {
        catchUp();
        if (tiles == null && dense != null && Threshold.WRITTEN_TILES.isReachedBy(blocks.size() + cells.size())) {
            WrittenTiles made = new WrittenTiles(dense);
            blocks.forEach(block -> made.block(block.region, block.value));
            cells.forEach((key, value) -> made.cell(row(key), col(key), value));
            tiles = made;
        }
        return tiles;
    }

    void addBlock(Region region, Value value) {
        WrittenTiles many = tilesForMore();
        if (many != null) {
            many.block(region, value);
            return;
        }
        for (long key : keysWithin(region)) {
            cells.remove(key);
        }
        if (!blocks.isEmpty() && region.contains(blocks.get(blocks.size() - 1).region)) {
            blocks.remove(blocks.size() - 1);
        }
        blocks.add(new Block(region, value));
    }

    /** Of a matrix; null if the iteration has not written it. */
    @Nullable
    Double cell(int row, int col) {
        catchUp();
        if (tiles != null) {
            return tiles.get(row, col);
        }
        Double cell = cells.isEmpty() ? null : cells.get(key(row, col));
        for (int i = blocks.size() - 1; cell == null && i >= 0; i--) {
            Block block = blocks.get(i);
            if (block.region.contains(new Region(row, col, 1, 1))) {
                cell = ((Matrix) block.value).get(row - block.region.row(), col - block.region.col());
            }
        }
        return cell;
    }

    /** Brings a private copy of a region up to date. */
    Value applyTo(Value copy, Region region) {
        catchUp();
        if (tiles != null) {
            return tiles.applyTo((DenseMatrix) copy, region);
        }
        Value current = copy;
        for (Block block : blocks) {
            Region common = block.region.intersect(region);
            if (common != null) {
                current = Slices.write(
                        current, common.relativeTo(region), Slices.read(block.value, common.relativeTo(block.region)));
            }
        }
        for (long key : keysWithin(region)) {
            double value = requireNonNull(cells.get(key));
            current = Slices.writeCell((Matrix) current, row(key) - region.row(), col(key) - region.col(), value);
        }
        return current;
    }

    /** Looks through the cells or through the region, whichever is smaller. */
    private List<Long> keysWithin(Region region) {
        List<Long> found = new ArrayList<>();
        if (cells.size() <= region.cells()) {
            for (long key : cells.keySet()) {
                if (region.contains(new Region(row(key), col(key), 1, 1))) {
                    found.add(key);
                }
            }
            return found;
        }
        for (int row = region.row(); row < region.row() + region.rows(); row++) {
            for (int col = region.col(); col < region.col() + region.cols(); col++) {
                if (cells.containsKey(key(row, col))) {
                    found.add(key(row, col));
                }
            }
        }
        return found;
    }

    /** A long hashes to the xor of its halves, so the row is scrambled into the lower one to keep cells apart. */
    private static long key(int row, int col) {
        return (long) row << Integer.SIZE | Integer.toUnsignedLong(col ^ scramble(row));
    }

    private static int row(long key) {
        return (int) (key >>> Integer.SIZE);
    }

    private static int col(long key) {
        return (int) key ^ scramble(row(key));
    }

    private static int scramble(int row) {
        return row * 0x9e3779b9;
    }
}
