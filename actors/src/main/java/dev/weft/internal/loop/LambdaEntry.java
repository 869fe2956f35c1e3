package dev.weft.internal.loop;

import dev.weft.internal.job.ApiTypes;
import dev.weft.internal.job.Engine;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.host.Closure;

/**
 * What the workers of one run of a Java loop need, here or in another JVM.
 *
 * @param seeded whether another run can have the same seed
 */
public record LambdaEntry(
        IndexRange indices, Terminal<?> terminal, FaultPolicy faults, long seed, boolean seeded, ApiTypes api)
        implements Closure {

    @Override
    public TaskRunner openRunner(ThreadBudget threads, Cancellation cancellation) {
        // A worker that is closed before the loop's end, or after its failure, has no report left to send.
        return new LambdaRunner(
                this,
                null,
                true,
                threads,
                cancellation,
                thrown -> Engine.LOG.warn("Closing a worker's state failed", thrown));
    }

    @Override
    public boolean isForEffects() {
        return terminal.isForEffects();
    }

    @Override
    public Object standIn(Object value) {
        return api.toTravel(value);
    }

    @Override
    public boolean isOwn(Class<?> type) {
        return Closure.super.isOwn(type)
                || type.getPackageName().equals(api.getClass().getPackageName());
    }
}
