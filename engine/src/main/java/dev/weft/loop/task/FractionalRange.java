package dev.weft.loop.task;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.Sequence;

/** The values of a loop variable that is a double. */
public record FractionalRange(Sequence values) implements LoopValues {
    @Override
    public long count() {
        return values.count();
    }

    @Override
    public Scalar variableAt(long iteration) {
        return new DoubleValue(values.valueAt(iteration));
    }
}
