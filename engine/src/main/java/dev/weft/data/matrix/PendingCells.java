package dev.weft.data.matrix;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cells that have been written to a sparse matrix, but not yet sorted into its rows. Any reader may be the one to sort
 * them in, so readers hold this object's lock for as long as it is not empty.
 */
final class PendingCells {
    private final int cols;
    private Map<Long, Double> cells = new HashMap<>();
    private volatile boolean empty = true;
    private int readsSinceWrite;

    PendingCells(int cols) {
        this.cols = cols;
    }

    boolean isEmpty() {
        return empty;
    }

    int size() {
        return cells.size();
    }

    /** For the matrix's owner. */
    void put(int row, int col, double value) {
        cells.put((long) row * cols + col, value);
        readsSinceWrite = 0;
        empty = false;
    }

    @Nullable
    Double get(int row, int col) {
        return cells.get((long) row * cols + col);
    }

    /** Notes a read, and returns how many there have been since the last write. */
    int countRead() {
        return ++readsSinceWrite;
    }

    /** The cells' places when counted by rows, ascending. */
    long[] places() {
        long[] places = new long[cells.size()];
        int count = 0;
        for (long place : cells.keySet()) {
            places[count++] = place;
        }
        Arrays.sort(places);
        return places;
    }

    /** Lets readers pass without the lock, so the rows must be complete by now. */
    void clear() {
        cells = new HashMap<>();
        empty = true;
    }
}
