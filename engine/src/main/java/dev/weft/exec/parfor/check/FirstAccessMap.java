package dev.weft.exec.parfor.check;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Remembers, for each cell of a variable, a non-zero stamp of the first access of one kind. */
interface FirstAccessMap {
    /** The first cell from {@code from} up to {@code until} whose stamp is below {@code limit}, or -1. */
    long findOlder(long from, long until, long limit);

    /** Stamps the cells that have no stamp yet. */
    void mark(long from, long until, long stamp);

    /** Stamps one cell if that is quick and it has no stamp, and returns whether it did. */
    default boolean markIfNew(long cell, long stamp) {
        return false;
    }

    long stampOf(long cell);

    /** A stamp for each cell, in pages that are made as they are touched. For a variable that stores every cell anyway. */
    final class Paged implements FirstAccessMap {
        private static final int PAGE_BITS = 12;
        private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

        private final long[] @Nullable [] pages;

        Paged(long cells) {
            pages = new long[(int) (cells >> PAGE_BITS) + 1][];
        }

        @Override
        public long findOlder(long from, long until, long limit) {
            for (long cell = from; cell < until; cell++) {
                long[] page = pages[(int) (cell >> PAGE_BITS)];
                if (page == null) {
                    cell |= IN_PAGE;
                } else if (page[(int) cell & IN_PAGE] != 0 && page[(int) cell & IN_PAGE] < limit) {
                    return cell;
                }
            }
            return -1;
        }

        @Override
        public void mark(long from, long until, long stamp) {
            for (long cell = from; cell < until; cell++) {
                long[] page = pages[(int) (cell >> PAGE_BITS)];
                if (page == null) {
                    page = new long[IN_PAGE + 1];
                    pages[(int) (cell >> PAGE_BITS)] = page;
                }
                if (page[(int) cell & IN_PAGE] == 0) {
                    page[(int) cell & IN_PAGE] = stamp;
                }
            }
        }

        @Override
        public boolean markIfNew(long cell, long stamp) {
            long[] page = pages[(int) (cell >> PAGE_BITS)];
            if (page == null || page[(int) cell & IN_PAGE] != 0) {
                return false;
            }
            page[(int) cell & IN_PAGE] = stamp;
            return true;
        }

        @Override
        public long stampOf(long cell) {
            return requireNonNull(pages[(int) (cell >> PAGE_BITS)])[(int) cell & IN_PAGE];
        }
    }

    /** A stamp for each run of cells. For a sparse matrix, where one row may be longer than all that is stored. */
    final class Runs implements FirstAccessMap {
        private record Stamped(long until, long stamp) {}

        private final TreeMap<Long, Stamped> runs = new TreeMap<>();

        private NavigableMap<Long, Stamped> touching(long from, long until) {
            Map.Entry<Long, Stamped> before = runs.floorEntry(from);
            return runs.subMap(
                    before != null && before.getValue().until > from ? before.getKey() : from, true, until, false);
        }

        @Override
        public long findOlder(long from, long until, long limit) {
            for (Map.Entry<Long, Stamped> run : touching(from, until).entrySet()) {
                if (run.getValue().stamp < limit) {
                    return Math.max(from, run.getKey());
                }
            }
            return -1;
        }

        @Override
        public void mark(long from, long until, long stamp) {
            Map<Long, Stamped> gaps = new HashMap<>();
            long next = from;
            for (Map.Entry<Long, Stamped> run : touching(from, until).entrySet()) {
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
            return requireNonNull(runs.floorEntry(cell)).getValue().stamp;
        }
    }
}
