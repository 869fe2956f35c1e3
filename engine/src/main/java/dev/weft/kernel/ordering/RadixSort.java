package dev.weft.kernel.ordering;

import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Threshold;

/**
 * Sorts keys stably, each with a position that travels along.
 *
 * <p>Each level spreads a range over buckets by the leading bits in which its keys differ, so equal keys, small whole
 * numbers and a narrow band of doubles all cost few passes, and no input costs more than the key has digits.
 */
public final class RadixSort {
    private static final int MOST_INSERTED = 12;
    private static final int MOST_DIGIT_BITS = 11;
    private static final int BUCKETS_PER_CHUNK = 8;

    final long[] keys;
    public final int[] positions;
    private final long[] movedKeys;
    private final int[] movedPositions;

    RadixSort(int capacity) {
        keys = new long[capacity];
        positions = new int[capacity];
        movedKeys = new long[capacity > MOST_INSERTED ? capacity : 0];
        movedPositions = new int[movedKeys.length];
    }

    /** A key that orders as the value does, with the two zeros equal and NaN above infinity. */
    static long keyOf(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    static double valueOf(long key) {
        return Double.longBitsToDouble(key ^ ((key >> 63) >>> 1));
    }

    /** Sorts the first {@code count} keys. */
    void sort(int count, Workspace workspace) {
        sort(0, count, workspace);
    }

    private void sort(int from, int until, Workspace workspace) {
        int count = until - from;
        if (count <= MOST_INSERTED) {
            insert(from, until);
            return;
        }
        long least = least(from, until);
        int rangeBits = Long.SIZE - Long.numberOfLeadingZeros(differingBits(from, until, least));
        if (rangeBits == 0) {
            return;
        }
        int digitBits =
                Math.min(rangeBits, Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count)));
        int shift = rangeBits - digitBits;
        int[] ends = new int[1 << digitBits];
        Stretches.inOrder(from, until, workspace, (start, end) -> countDigits(start, end, least, shift, ends));
        turnIntoStarts(ends, from);
        Stretches.inOrder(from, until, workspace, (start, end) -> spread(start, end, least, shift, ends));
        Stretches.inOrder(from, until, workspace, this::moveBack);
        if (shift == 0) {
            return;
        }
        if (!Threshold.SHARED_SORT.isReachedBy(count)) {
            sortBuckets(from, ends, 0, ends.length, workspace);
        } else {
            workspace.forEachChunk(ends.length / BUCKETS_PER_CHUNK, (chunk, helper) -> {
                int first = chunk * BUCKETS_PER_CHUNK;
                sortBuckets(first == 0 ? from : ends[first - 1], ends, first, first + BUCKETS_PER_CHUNK, helper);
            });
        }
    }

    /** Neighbouring small buckets share one insertion pass, in which no key leaves its bucket. */
    private void sortBuckets(int from, int[] ends, int firstBucket, int untilBucket, Workspace workspace) {
        int unsorted = from;
        int start = from;
        for (int bucket = firstBucket; bucket < untilBucket; bucket++) {
            int end = ends[bucket];
            if (end - start > MOST_INSERTED) {
                insert(unsorted, start);
                sort(start, end, workspace);
                unsorted = end;
            }
            start = end;
        }
        insert(unsorted, start);
    }

    private long least(int from, int until) {
        long least = Long.MAX_VALUE;
        for (int i = from; i < until; i++) {
            least = Math.min(least, keys[i]);
        }
        return least;
    }

    private long differingBits(int from, int until, long least) {
        long bits = 0;
        for (int i = from; i < until; i++) {
            bits |= keys[i] - least;
        }
        return bits;
    }

    private void countDigits(int from, int until, long least, int shift, int[] counts) {
        for (int i = from; i < until; i++) {
            counts[(int) ((keys[i] - least) >>> shift)]++;
        }
    }

    /** Replaces each count by the sum of {@code first} and those before it. */
    static void turnIntoStarts(int[] counts, int first) {
        int start = first;
        for (int i = 0; i < counts.length; i++) {
            int count = counts[i];
            counts[i] = start;
            start += count;
        }
    }

    private void spread(int from, int until, long least, int shift, int[] next) {
        for (int i = from; i < until; i++) {
            long key = keys[i];
            int place = next[(int) ((key - least) >>> shift)]++;
            movedKeys[place] = key;
            movedPositions[place] = positions[i];
        }
    }

    private void moveBack(int from, int until) {
        System.arraycopy(movedKeys, from, keys, from, until - from);
        System.arraycopy(movedPositions, from, positions, from, until - from);
    }

    private void insert(int from, int until) {
        for (int i = from + 1; i < until; i++) {
            long key = keys[i];
            int position = positions[i];
            int place = i;
            for (; place > from && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
                positions[place] = positions[place - 1];
            }
            keys[place] = key;
            positions[place] = position;
        }
    }
}
