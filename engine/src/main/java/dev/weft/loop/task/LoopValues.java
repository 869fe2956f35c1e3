package dev.weft.loop.task;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.Sequence;
import org.jspecify.annotations.Nullable;

/** The values of a loop variable. Iterations are numbered from 0, in the order in which {@code for} visits them. */
public sealed interface LoopValues permits IterationRange, FractionalRange {
    /** Those of {@code seq}: ints if the start and the step are whole. A step that leads away from the end gives none. */
    static LoopValues ofSequence(Scalar from, Scalar to, @Nullable Scalar givenStep) {
        if (Sequence.fitsInt(from) && Sequence.fitsInt(to) && givenStep == null) {
            return IterationRange.of(from.asLong(), to.asLong());
        }
        Scalar step =
                givenStep != null ? givenStep : new DoubleValue(Sequence.usualStep(from.asDouble(), to.asDouble()));
        boolean ints = Sequence.fitsInt(from) && Sequence.fitsInt(step);
        if (ints && Sequence.fitsInt(to)) {
            return IterationRange.of(from.asLong(), to.asLong(), step.asLong());
        }
        Sequence values = Sequence.of(from.asDouble(), to.asDouble(), step.asDouble());
        if (values.count() == Long.MAX_VALUE || (ints && Math.abs(values.last()) >= 0x1p63)) {
            throw IterationRange.tooLong();
        }
        return ints ? new IterationRange(from.asLong(), step.asLong(), values.count()) : new FractionalRange(values);
    }

    long count();

    Scalar variableAt(long iteration);
}
