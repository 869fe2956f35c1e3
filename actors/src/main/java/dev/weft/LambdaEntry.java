package dev.weft;

import dev.weft.data.Value;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.host.Closure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the workers of one run of a Java loop need, here or in another JVM.
 *
 * @param seeded whether another run can have the same seed
 */
record LambdaEntry(IndexRange indices, Terminal<?> terminal, FaultPolicy faults, long seed, boolean seeded)
        implements Closure {
    private static final Logger LOG = LoggerFactory.getLogger(Weft.class);

    private record Unwrapped(Value value) implements StandIn {
        @Override
        public Object original() {
            return DmlValue.wrap(value);
        }
    }

    @Override
    public TaskRunner openRunner(ThreadBudget threads, Cancellation cancellation) {
        // A worker that is closed before the loop's end, or after its failure, has no report left to send.
        return new LambdaRunner(
                this, null, true, threads, cancellation, thrown -> LOG.warn("Closing a worker's state failed", thrown));
    }

    @Override
    public boolean isForEffects() {
        return terminal instanceof EffectsTerminal;
    }

    @Override
    public Object standIn(Object value) {
        return value instanceof DmlValue dml ? new Unwrapped(dml.value) : value;
    }
}
