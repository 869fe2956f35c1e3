package dev.weft;

import dev.weft.data.Value;
import dev.weft.internal.job.ApiTypes;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.host.Closure;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This package's types, for the internal ones. It is a record so that it travels with a loop. */
record PublicTypes() implements ApiTypes {
    private record Unwrapped(Value value) implements Closure.StandIn {
        @Override
        public Object original() {
            return DmlValue.wrap(value);
        }
    }

    @Override
    public RuntimeException translate(Throwable thrown) {
        if (thrown instanceof ScriptError error) {
            return new ScriptException(error);
        }
        return thrown instanceof WeftException known ? known : failure("the job failed: " + thrown, thrown);
    }

    @Override
    public RuntimeException failure(String message, @Nullable Throwable cause) {
        return new WeftException(message, cause);
    }

    @Override
    public RuntimeException iterationFailure(int index, Throwable cause) {
        return IterationException.toThrow(index, cause);
    }

    @Override
    public RuntimeException missedDeadline(Duration limit) {
        return new DeadlineException(limit);
    }

    @Override
    public boolean isStateFactory(Object function) {
        return function instanceof Body.Factory;
    }

    @Override
    public Object toTravel(Object value) {
        return value instanceof DmlValue dml ? new Unwrapped(dml.value) : value;
    }

    @Override
    public Object toHash(Object value) {
        if (value instanceof DmlValue dml) {
            return dml.value;
        }
        if (value instanceof Work<?> work) {
            return Arrays.asList(work.action, work.options.seed);
        }
        if (value instanceof ScriptWork.Call call) {
            return List.of(call.script(), call.inputs());
        }
        if (value instanceof PreparedScript script) {
            return script.definition;
        }
        return value instanceof Weft ? List.of() : value;
    }
}
