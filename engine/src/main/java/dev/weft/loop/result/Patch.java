package dev.weft.loop.result;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes by subscript, in the order in which they were made. Nothing is found by comparing with an old value.
 *
 * <p>A number for one cell, the usual case, takes 16 bytes and no object.
 */
public final class Patch {
    /** Gets the writes back, in order. */
    public interface Receiver {
        void cell(int row, int col, double value);

        /** A stretch of single cells. A receiver that can go through them in a tight loop overlaps their cache misses. */
        default void cells(long[] places, double[] values, int from, int until) {
            for (int i = from; i < until; i++) {
                cell(row(places[i]), col(places[i]), values[i]);
            }
        }

        void block(Region region, Value value);
    }

    private record Block(int cellsBefore, Region region, Value value) {}

    private static final int FIRST_CAPACITY = 16;
    public static final int CELL_BYTES = 16;
    private static final int BLOCK_BYTES = 96;

    private long[] places;
    private double[] numbers;
    private int cells;
    private final List<Block> blocks = new ArrayList<>();
    private long blockBytes;

    public Patch() {
        this(FIRST_CAPACITY);
    }

    private Patch(int capacity) {
        places = new long[capacity];
        numbers = new double[capacity];
    }

    public void addCell(int row, int col, double value) {
        if (cells == places.length) {
            places = Arrays.copyOf(places, 4 * cells);
            numbers = Arrays.copyOf(numbers, 4 * cells);
        }
        places[cells] = place(row, col);
        numbers[cells++] = value;
    }

    /** The patch keeps the value, so nothing may change it later. */
    public void addBlock(Region region, Value value) {
        blocks.add(new Block(cells, region, value));
        blockBytes += BLOCK_BYTES + value.bytes();
    }

    /** A key for one cell. */
    public static long place(int row, int col) {
        return (long) row << Integer.SIZE | col;
    }

    public static int row(long place) {
        return (int) (place >>> Integer.SIZE);
    }

    public static int col(long place) {
        return (int) place;
    }

    /** An empty patch with room for as many cells as this one has, since the next task is likely to write as many. */
    public Patch successor() {
        return new Patch(Math.max(FIRST_CAPACITY, cells));
    }

    /** Drops each write that a later one to the very same cell or region replaces, in a dense matrix of this width. */
    public void dropOverwritten(int cols) {
        BitSet written = new BitSet();
        BitSet kept = new BitSet(cells);
        for (int i = cells - 1; i >= 0; i--) {
            int cell = row(places[i]) * cols + col(places[i]);
            if (!written.get(cell)) {
                written.set(cell);
                kept.set(i);
            }
        }
        Map<Region, Integer> lastBlocks = new HashMap<>();
        for (int i = 0; i < blocks.size(); i++) {
            lastBlocks.put(blocks.get(i).region, i);
        }
        List<Block> all = List.copyOf(blocks);
        blocks.clear();
        blockBytes = 0;
        int count = cells;
        cells = 0;
        for (int i = 0, block = 0; i <= count; i++) {
            for (; block < all.size() && all.get(block).cellsBefore == i; block++) {
                if (requireNonNull(lastBlocks.get(all.get(block).region)) == block) {
                    addBlock(all.get(block).region, all.get(block).value);
                }
            }
            if (kept.get(i)) {
                addCell(row(places[i]), col(places[i]), numbers[i]);
            }
        }
    }

    public boolean isEmpty() {
        return cells == 0 && blocks.isEmpty();
    }

    public long bytes() {
        return (long) cells * CELL_BYTES + blockBytes;
    }

    public void replay(Receiver receiver) {
        int done = 0;
        for (Block block : blocks) {
            replayCells(done, block.cellsBefore, receiver);
            done = block.cellsBefore;
            receiver.block(block.region, block.value);
        }
        replayCells(done, cells, receiver);
    }

    private void replayCells(int from, int until, Receiver receiver) {
        if (from < until) {
            // The first tells the receiver where the others go.
            receiver.cell(row(places[from]), col(places[from]), numbers[from]);
            receiver.cells(places, numbers, from + 1, until);
        }
    }
}
