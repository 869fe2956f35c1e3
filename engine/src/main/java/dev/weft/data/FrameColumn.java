package dev.weft.data;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.threads.MemoryGuard;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The cells of one column of a frame. Doubles are not boxed. */
final class FrameColumn {
    /** The NaN that stands for null among doubles. Any other NaN is stored as the usual one. */
    private static final long NULL_BITS = 0x7FF8_0000_0000_07A2L;

    private static final double NULL = Double.longBitsToDouble(NULL_BITS);

    private final ValueType type;
    private final double @Nullable [] numbers;
    private final @Nullable Scalar @Nullable [] cells;

    /** Once several frames hold this column, the cells that they see never change again. */
    private boolean shared;

    private record Derived(Object key, SoftReference<Object> value) {}

    private volatile @Nullable Derived derived;

    /** Of nulls. */
    FrameColumn(ValueType type, int rows) {
        MemoryGuard.charge((long) Double.BYTES * rows);
        this.type = type;
        this.numbers = type == ValueType.DOUBLE ? new double[rows] : null;
        this.cells = type == ValueType.DOUBLE ? null : new Scalar[rows];
        if (numbers != null) {
            Arrays.fill(numbers, NULL);
        }
    }

    /** Takes over the array. */
    FrameColumn(double[] numbers) {
        this(ValueType.DOUBLE, numbers, null);
        for (int r = 0; r < numbers.length; r++) {
            if (Double.isNaN(numbers[r])) {
                numbers[r] = Double.NaN;
            }
        }
    }

    private FrameColumn(ValueType type, double @Nullable [] numbers, @Nullable Scalar @Nullable [] cells) {
        this.type = type;
        this.numbers = numbers;
        this.cells = cells;
    }

    double @Nullable [] numbers() {
        return numbers;
    }

    @Nullable
    Scalar get(int row) {
        if (numbers == null) {
            return requireNonNull(cells)[row];
        }
        return Double.doubleToRawLongBits(numbers[row]) == NULL_BITS ? null : new DoubleValue(numbers[row]);
    }

    void set(int row, @Nullable Scalar value) {
        Scalar cell = value == null ? null : value.convertTo(type);
        if (numbers == null) {
            requireNonNull(cells)[row] = cell;
        } else {
            numbers[row] = cell == null ? NULL : Double.isNaN(cell.asDouble()) ? Double.NaN : cell.asDouble();
        }
    }

    void assign(int row, FrameColumn source, int count) {
        if (source.type == type) {
            System.arraycopy(source.array(), 0, array(), row, count);
            return;
        }
        for (int r = 0; r < count; r++) {
            set(row + r, source.get(r));
        }
    }

    int capacity() {
        return numbers != null ? numbers.length : requireNonNull(cells).length;
    }

    /** From here on the column counts as shared, so a write leaves it as it is. */
    Object derived(Object key, Supplier<?> maker) {
        Derived known = share().derived;
        Object value = known != null && known.key.equals(key) ? known.value.get() : null;
        if (value == null) {
            value = maker.get();
            derived = new Derived(key, new SoftReference<>(value));
        }
        return value;
    }

    private Object array() {
        return numbers != null ? numbers : requireNonNull(cells);
    }

    FrameColumn share() {
        // Workers share the columns of an input at the same time, and need not all write.
        if (!shared) {
            shared = true;
        }
        return this;
    }

    /** This column, or a copy if another frame holds it too. */
    FrameColumn writable(int rows) {
        return shared ? copyOfRange(0, rows) : this;
    }

    FrameColumn copyOfRange(int from, int until) {
        MemoryGuard.charge((long) Double.BYTES * (until - from));
        return new FrameColumn(
                type,
                numbers == null ? null : Arrays.copyOfRange(numbers, from, until),
                cells == null ? null : Arrays.copyOfRange(cells, from, until));
    }

    FrameColumn rowsAt(int[] positions, int count) {
        FrameColumn picked = new FrameColumn(type, count);
        if (numbers != null) {
            double[] into = requireNonNull(picked.numbers);
            for (int r = 0; r < count; r++) {
                into[r] = numbers[positions[r]];
            }
        } else {
            @Nullable Scalar[] from = requireNonNull(cells);
            @Nullable Scalar[] into = requireNonNull(picked.cells);
            for (int r = 0; r < count; r++) {
                into[r] = from[positions[r]];
            }
        }
        return picked;
    }
}
