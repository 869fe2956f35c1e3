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
final class SimulatedLoop implements LoopJob {
    private final long[] costNanos;
    private final @Nullable LongToDoubleFunction body;
    private final boolean sums;
    private final long resultBytes;
    private final long mergeNanos;
    private final boolean repeatable;
    private final Tally tally;

    SimulatedLoop(
            long[] costNanos,
            @Nullable LongToDoubleFunction body,
            boolean sums,
            long resultBytes,
            long mergeNanos,
            boolean repeatable) {
        this.costNanos = costNanos;
        this.body = body;
        this.sums = sums;
        this.resultBytes = resultBytes;
        this.mergeNanos = mergeNanos;
        this.repeatable = repeatable;
        this.tally = new Tally(costNanos.length, body != null);
    }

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

    @Override
    public boolean isRepeatable() {
        return repeatable;
    }

    long cost(long iteration) {
        return costNanos[(int) iteration];
    }

    @Nullable
    LongToDoubleFunction body() {
        return body;
    }

    boolean sums() {
        return sums;
    }

    long resultBytes() {
        return resultBytes;
    }

    long mergeNanos() {
        return mergeNanos;
    }

    Tally tally() {
        return tally;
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
