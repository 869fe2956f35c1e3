package dev.weft.exec.parfor.check;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers, for each cell of a variable, a non-zero stamp of its first write or, while there is none, of its first read.
 * A write's stamp is odd.
 */
interface FirstAccessMap {
    /** The first cell from {@code from} up to {@code until} with a stamp of this kind below {@code limit}, or -1. */
    long findOlder(long from, long until, long limit, boolean written);

    void mark(long from, long until, long stamp);

    /** Returns the stamp that the cell had, or 0. */
    default long markCell(long cell, long stamp) {
        long old = stampOf(cell);
        mark(cell, cell + 1, stamp);
        return old;
    }

    /** 0 if it has none. */
    long stampOf(long cell);

    static boolean isWrite(long stamp) {
        return (stamp & 1) != 0;
    }

    private static boolean replaces(long stamp, long old) {
        return old == 0 || isWrite(stamp & ~old);
    }

    private static boolean isOlder(long stamp, long limit, boolean written) {
        return stamp != 0 && stamp < limit && isWrite(stamp) == written;
    }

    /** For a variable that stores every cell. */
    static FirstAccessMap ofDense(long cells, long iterations) {
        return iterations < cells / Hashed.LEAST_SPARSENESS ? new Hashed(cells) : new Paged(cells, iterations);
    }

    /** A stamp for each cell, in pages that are made as they are touched. */
    final class Paged implements FirstAccessMap {
        private static final int PAGE_BITS = 12;

        /** For a loop that may touch most cells. A page this large is never copied by the collector. */
        private static final int LARGE_PAGE_BITS = 24;

        private final long cells;
        private final int pageBits;
        private final int inPage;
        private final long[] @Nullable [] pages;

        Paged(long cells, long iterations) {
            this.cells = cells;
            this.pageBits = iterations >= cells / 2 ? LARGE_PAGE_BITS : PAGE_BITS;
            this.inPage = (1 << pageBits) - 1;
            this.pages = new long[(int) (cells >> pageBits) + 1][];
        }

        @Override
        public long findOlder(long from, long until, long limit, boolean written) {
            for (long cell = from; cell < until; cell++) {
                long[] page = pages[(int) (cell >> pageBits)];
                if (page == null) {
                    cell |= inPage;
                } else if (isOlder(page[(int) cell & inPage], limit, written)) {
                    return cell;
                }
            }
            return -1;
        }

        @Override
        public void mark(long from, long until, long stamp) {
            for (long cell = from; cell < until; cell++) {
                markCell(cell, stamp);
            }
        }

        @Override
        public long markCell(long cell, long stamp) {
            long[] page = pages[(int) (cell >> pageBits)];
            return markIn(page != null ? page : newPage(cell), (int) cell & inPage, stamp);
        }

        private static long markIn(long[] page, int place, long stamp) {
            long old = page[place];
            if (replaces(stamp, old)) {
                page[place] = stamp;
            }
            return old;
        }

        private long[] newPage(long cell) {
            long[] page = new long[(int) Math.min(inPage + 1, cells - (cell & ~(long) inPage))];
            pages[(int) (cell >> pageBits)] = page;
            return page;
        }

        @Override
        public long stampOf(long cell) {
            long[] page = pages[(int) (cell >> pageBits)];
            return page == null ? 0 : page[(int) cell & inPage];
        }
    }

    /** A hash table, for a short loop over a large variable. If the loop touches much after all, it turns to pages. */
    final class Hashed implements FirstAccessMap {
        /** The cells for each one that is stamped, below which pages take less memory. */
        private static final int LEAST_SPARSENESS = 16;

        private static final int MOST_CELLS = 1 << 22;

        /** A longer run of cells repays its page. */
        private static final int LONGEST_RUN = 64;

        private final long cells;

        /** Pairs of a cell and its stamp, at most half of them in use. */
        private long[] table = new long[32];

        private int size;
        private @Nullable Paged paged;

        Hashed(long cells) {
            this.cells = cells;
        }

        @Override
        public long findOlder(long from, long until, long limit, boolean written) {
            if (paged != null || until - from > LONGEST_RUN) {
                return paged().findOlder(from, until, limit, written);
            }
            for (long cell = from; cell < until; cell++) {
                if (isOlder(stampOf(cell), limit, written)) {
                    return cell;
                }
            }
            return -1;
        }

        @Override
        public void mark(long from, long until, long stamp) {
            if (paged != null || until - from > LONGEST_RUN) {
                paged().mark(from, until, stamp);
                return;
            }
            for (long cell = from; cell < until; cell++) {
                markCell(cell, stamp);
            }
        }

        @Override
        public long markCell(long cell, long stamp) {
            if (paged != null || size > Math.min(cells / LEAST_SPARSENESS, MOST_CELLS)) {
                return paged().markCell(cell, stamp);
            }
            int place = find(cell);
            long old = table[place + 1];
            if (replaces(stamp, old)) {
                table[place] = cell;
                table[place + 1] = stamp;
            }
            if (old == 0 && 4L * ++size > table.length) {
                long[] full = table;
                table = new long[2 * full.length];
                size = 0;
                copy(full, this);
            }
            return old;
        }

        @Override
        public long stampOf(long cell) {
            return paged != null ? paged.stampOf(cell) : table[find(cell) + 1];
        }

        /** The cell's place, or the free one that it would take. */
        private int find(long cell) {
            int mask = table.length - 2;
            int place = (int) ((cell * 0x9e3779b97f4a7c15L) >>> Integer.SIZE) & mask;
            while (table[place + 1] != 0 && table[place] != cell) {
                place = (place + 2) & mask;
            }
            return place;
        }

        private Paged paged() {
            if (paged == null) {
                paged = new Paged(cells, 0);
                copy(table, paged);
                table = new long[0];
            }
            return paged;
        }

        private static void copy(long[] pairs, FirstAccessMap into) {
            for (int i = 0; i < pairs.length; i += 2) {
                if (pairs[i + 1] != 0) {
                    into.markCell(pairs[i], pairs[i + 1]);
                }
            }
        }
    }

    /** A stamp for each run of cells. For a sparse matrix, where one row may be longer than all that is stored. */
    final class Runs implements FirstAccessMap {
        private record Stamped(long until, long stamp) {}

        private final NavigableMap<Long, Stamped> writes = new TreeMap<>();
        private final NavigableMap<Long, Stamped> reads = new TreeMap<>();

        private static NavigableMap<Long, Stamped> touching(NavigableMap<Long, Stamped> runs, long from, long until) {
            Map.Entry<Long, Stamped> before = runs.floorEntry(from);
            return runs.subMap(
                    before != null && before.getValue().until > from ? before.getKey() : from, true, until, false);
        }

        @Override
        public long findOlder(long from, long until, long limit, boolean written) {
            for (Map.Entry<Long, Stamped> run :
                    touching(written ? writes : reads, from, until).entrySet()) {
                if (run.getValue().stamp < limit) {
                    return Math.max(from, run.getKey());
                }
            }
            return -1;
        }

        @Override
        public void mark(long from, long until, long stamp) {
            NavigableMap<Long, Stamped> runs = isWrite(stamp) ? writes : reads;
            Map<Long, Stamped> gaps = new HashMap<>();
            long next = from;
            for (Map.Entry<Long, Stamped> run : touching(runs, from, until).entrySet()) {
                if (next < run.getKey()) {
                    gaps.put(next, new Stamped(run.getKey(), stamp));
                }
                next = run.getValue().until;
            }
            if (next < until) {
                gaps.put(next, new Stamped(until, stamp));
            }
            runs.putAll(gaps);
        }

        @Override
        public long stampOf(long cell) {
            long write = stampIn(writes, cell);
            return write != 0 ? write : stampIn(reads, cell);
        }

        private static long stampIn(NavigableMap<Long, Stamped> runs, long cell) {
            Map.Entry<Long, Stamped> run = runs.floorEntry(cell);
            return run != null && run.getValue().until > cell ? run.getValue().stamp : 0;
        }
    }
}
