package dev.weft.exec.batch;

import dev.weft.data.ValueType;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an expression gives in each iteration of a {@link Batch}: a number, or a row. */
final class BatchValue {
    /** Ints are held as doubles, which are exact up to this many bits. */
    static final int MOST_INT_BITS = 53;

    final Operator operator;

    /** A row is a {@link ValueType#MATRIX}; a {@link ValueType#NUMBER} is an int in some iterations only. */
    final ValueType type;

    final int width;

    /** Whether it has a row for each iteration, rather than one for all. */
    final boolean varies;

    /** For an int, a bound on its size. */
    int bits;

    /** Set if it is the loop variable plus this. */
    @Nullable
    Long offset;

    /** @param operation null for an input of the region */
    BatchValue(ValueType type, int width, boolean varies, @Nullable Operation operation, List<Operator> operands) {
        this(
                type,
                width,
                varies,
                new Operator(
                        operation,
                        operands,
                        varies || width > 1 ? Fact.matrix(varies ? Fact.UNKNOWN : 1, width) : Fact.DOUBLE,
                        null));
    }

    private BatchValue(ValueType type, int width, boolean varies, Operator operator) {
        this.type = type;
        this.width = width;
        this.varies = varies;
        this.operator = operator;
    }

    /** The same cells. */
    BatchValue as(ValueType other) {
        return other == type ? this : new BatchValue(other, width, varies, operator);
    }

    boolean isRow() {
        return type == ValueType.MATRIX;
    }

    boolean mayBeInt() {
        return type == ValueType.INT || type == ValueType.NUMBER;
    }
}
