package dev.weft.internal.loop;

import dev.weft.data.matrix.Matrix;

/** The indices of a Java loop. */
public record IndexRange(int first, int count) {
    public static IndexRange of(int from, int until) {
        long count = Math.max(0, (long) until - from);
        if (count > Matrix.MAX_STORED) {
            throw new IllegalArgumentException("a loop has at most " + Matrix.MAX_STORED + " iterations; nest two");
        }
        return new IndexRange(from, (int) count);
    }

    int indexOf(long iteration) {
        return (int) (first + iteration);
    }
}
