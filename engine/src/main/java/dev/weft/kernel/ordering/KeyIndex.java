package dev.weft.kernel.ordering;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Marks;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where each value of a vector occurs. It finds what {@code ==} does: the two zeros are one value, and NaN is none.
 *
 * <p>A hash table numbers the different values, and a counting sort lists the positions by those numbers. The table has
 * plain arrays, since boxing each cell would cost more than the scans that the index saves.
 */
public final class KeyIndex {
    /** A position, and a number while it is made. */
    private static final int BYTES_PER_CELL = 8;

    /** A key, two slots of the table and an end. */
    private static final int BYTES_PER_VALUE = 20;

    /** With more, the table might outgrow an array. */
    private static final int MOST_VALUES = 1 << 28;

    private static final int CELLS_PER_POLL = 1 << 16;

    private final Shape vector;

    /** By open addressing: the number of a value, or 0. Numbers count from 1. */
    private int[] table = new int[1 << 8];

    /** By number, as {@link RadixSort#keyOf} spells them. It is half as long as the table. */
    private long[] keys = new long[table.length / 2];

    private int groups;

    /** The positions of the value with number {@code k} ascend from {@code ends[k - 1]} up to {@code ends[k]}. */
    private int[] ends = {};

    private int[] positions = {};

    private KeyIndex(Shape vector) {
        this.vector = vector;
    }

    /** @param memory is asked for each further number of bytes. If it refuses, the result is null */
    public static @Nullable KeyIndex of(Matrix values, LongPredicate memory, Workspace workspace) {
        if (!memory.test(values.cells() * BYTES_PER_CELL)) {
            return null;
        }
        KeyIndex index = new KeyIndex(new Shape(values.rows(), values.cols()));
        CellRun cells = CellRun.of(values);
        int[] numbers = new int[cells.length()];
        for (int from = 0, until; from < numbers.length; from = until) {
            workspace.poll();
            until = from + Math.min(CELLS_PER_POLL, numbers.length - from);
            long room = index.keys.length;
            index.number(cells, from, until, numbers);
            if (index.groups > MOST_VALUES || !memory.test((index.keys.length - room) * BYTES_PER_VALUE)) {
                return null;
            }
        }
        index.ends = starts(numbers, index.groups);
        index.positions = place(numbers, index.ends);
        return index;
    }

    private void number(CellRun cells, int from, int until, int[] numbers) {
        for (int i = from; i < until; i++) {
            long key = RadixSort.keyOf(cells.get(i));
            int known = table[slotOf(key)];
            numbers[i] = known != 0 ? known : add(key);
        }
    }

    /** The slot that has the key, or else the free one for it. */
    private int slotOf(long key) {
        int mask = table.length - 1;
        int slot = (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (table[slot] != 0 && keys[table[slot]] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int add(long key) {
        if (groups + 1 == keys.length) {
            keys = Arrays.copyOf(keys, 2 * keys.length);
            table = new int[2 * table.length];
            for (int k = 1; k <= groups; k++) {
                table[slotOf(keys[k])] = k;
            }
        }
        keys[++groups] = key;
        table[slotOf(key)] = groups;
        return groups;
    }

    private static int[] starts(int[] numbers, int groups) {
        int[] starts = new int[groups + 2];
        for (int number : numbers) {
            starts[number + 1]++;
        }
        for (int k = 1; k < starts.length; k++) {
            starts[k] += starts[k - 1];
        }
        return starts;
    }

    /** Moves each start to its end. */
    private static int[] place(int[] numbers, int[] starts) {
        int[] positions = new int[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            positions[starts[numbers[i]]++] = i;
        }
        return positions;
    }

    public int count(double value) {
        int k = numberOf(value);
        return k == 0 ? 0 : ends[k] - ends[k - 1];
    }

    public Marks find(double value) {
        int k = numberOf(value);
        int[] found = k == 0 ? new int[0] : Arrays.copyOfRange(positions, ends[k - 1], ends[k]);
        return new Marks(vector, found, found.length);
    }

    private int numberOf(double value) {
        return Double.isNaN(value) ? 0 : table[slotOf(RadixSort.keyOf(value))];
    }
}
