package dev.weft.scratch;

import dev.weft.data.matrix.Matrix;
import java.util.ArrayDeque;
import java.util.Deque;

/** The tiles that were loaded last, within a bound. Finding one takes no lock. */
final class TileCache {
    private static final int BYTES_PER_ENTRY = 256;

    private record Entry(Layout layout, int tile, long bytes) {
        void evict() {
            layout.cached.set(tile, null);
        }
    }

    final long mostBytes;
    private final Deque<Entry> oldestFirst = new ArrayDeque<>();
    private long bytes;

    TileCache(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Two threads may load a tile at once, which costs less than making one wait. */
    Matrix get(Layout layout, int tile) {
        Matrix cells = layout.cached.get(tile);
        if (cells == null) {
            cells = layout.load(tile);
            if (layout.cached.compareAndSet(tile, null, cells)) {
                admit(new Entry(layout, tile, cells.bytes() + BYTES_PER_ENTRY));
            }
        }
        return cells;
    }

    private synchronized void admit(Entry entry) {
        bytes += entry.bytes;
        while (bytes > mostBytes && !oldestFirst.isEmpty()) {
            Entry oldest = oldestFirst.removeFirst();
            oldest.evict();
            bytes -= oldest.bytes;
        }
        oldestFirst.addLast(entry);
    }
}
