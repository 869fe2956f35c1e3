package dev.weft.exec.parfor.shipping;

import dev.weft.data.BooleanValue;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.loop.remote.LoopArguments;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry to a {@code parfor}, as another JVM needs it.
 *
 * @param starts for each variable that crosses the loop's boundary, in order
 */
public record ParforArguments(ParforJob.Terms terms, int callDepth, List<Start> starts) implements LoopArguments {
    /** What a worker gets of a variable's value before the loop. */
    sealed interface Start {
        @Nullable
        Value value(List<Value> inputs);
    }

    record Small(@Nullable Value value) implements Start {
        @Override
        public @Nullable Value value(List<Value> inputs) {
            return value;
        }
    }

    record Listed(int input) implements Start {
        @Override
        public Value value(List<Value> inputs) {
            return inputs.get(input);
        }
    }

    /** A matrix that an enclosing loop has turned dense, and is still filling. */
    record Densified(Start matrix) implements Start {
        @Override
        public @Nullable Value value(List<Value> inputs) {
            return matrix.value(inputs);
        }
    }

    /** The body reads no cell of this, nor of the next two. */
    record BlankMatrix(Shape shape) implements Start {
        @Override
        public Value value(List<Value> inputs) {
            return ExternalMatrix.blank(shape);
        }
    }

    record BlankFrame(int rows, List<String> names, List<ValueType> schema) implements Start {
        @Override
        public Value value(List<Value> inputs) {
            return new Frame(rows, names, schema);
        }
    }

    record BlankList(int size, List<String> names) implements Start {
        @Override
        public Value value(List<Value> inputs) {
            return new ListValue(Collections.nCopies(size, BooleanValue.FALSE), names);
        }
    }
}
