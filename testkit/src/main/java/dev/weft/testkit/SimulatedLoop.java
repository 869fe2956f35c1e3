package dev.weft.testkit;

import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.ReductionTree;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A loop whose iterations take virtual time, as the coordinator sees it. Its runners are made by {@link SimulatedWorker}. */
record SimulatedLoop(
        long[] costNanos,
        @Nullable LongToDoubleFunction body,
        boolean sums,
        long resultBytes,
        long mergeNanos,
        @Override boolean isRepeatable,
        Tally tally)
        implements LoopJob {

    @Override
    public long iterations() {
        return costNanos.length;
    }

    @Override
    public long grain() {
        return sums ? ReductionTree.leafSize(iterations(), 1) : 1;
    }

    @Override
    public List<Merge> merges() {
        return tally.merges();
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        throw new UnsupportedOperationException("a simulated runner needs its worker's clock");
    }

    long idealNanos(int workers) {
        double total = 0;
        long longest = 0;
        for (long cost : costNanos) {
            total += (double) cost;
            longest = Math.max(longest, cost);
        }
        return Math.max(longest, (long) (total / workers));
    }
}
