package dev.weft.exec.parfor.job;

import dev.weft.exec.profile.Statistics;
import dev.weft.exec.run.Run;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.step.Sources;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.LoopJob;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.LoopValues;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry to a {@code parfor}, as a backend sees it. */
public class ParforJob implements LoopJob {
    /** Any but the first writes nothing in place, so that its tasks can run again and its reports leave the JVM. */
    public enum Purpose {
        LOCAL,
        REMOTE,
        JOURNALLED
    }

    /**
     * What is settled at the loop's entry.
     *
     * @param undecided the variables on which a dependency has not been ruled out
     * @param reductions empty, unless the loop was entered in another JVM
     */
    public record Terms(
            LoopValues range,
            long streamKey,
            Set<String> undecided,
            Purpose purpose,
            Map<String, Accumulator.Rules> reductions) {}

    public final Purpose purpose;
    public final ParforShape shape;
    public final LoopValues range;
    public final SymbolTable caller;
    public final long streamKey;
    public final LoopStorage storage;
    public final Sharing sharing;

    /** Set by the planner, before any worker starts. */
    public long bytesPerWorker;

    /** Set before any worker starts, if the entry is profiled. */
    public @Nullable LoopProfile profile;

    private final @Nullable LoopWatcher watcher;
    private final @Nullable Statistics statistics;
    private final List<ParforRunner> runners = new ArrayList<>();
    private long firstIteration;

    /** @param inputs the caller's slots for the crossing variables, in their order */
    public ParforJob(ParforShape shape, SymbolTable caller, Sources inputs, Terms terms, LoopStorage storage) {
        this.storage = storage;
        this.purpose = terms.purpose;
        this.shape = shape;
        this.range = terms.range;
        this.caller = caller;
        this.streamKey = terms.streamKey;
        Run run = caller.run;
        this.watcher = caller.context.inParfor ? null : run.settings.watcher;
        this.statistics = run.statistics;
        this.sharing = new Sharing(shape, caller, inputs, terms, storage);
        for (int depth = 0; depth <= shape.depth(); depth++) {
            caller.invariants.ofLoop(depth);
        }
    }

    @Override
    public long iterations() {
        return range.count();
    }

    /** Called before a backend gets the job. */
    public void beginAt(long iteration) {
        firstIteration = iteration;
    }

    @Override
    public long firstIteration() {
        return firstIteration;
    }

    @Override
    public long grain() {
        return sharing.grain();
    }

    @Override
    public List<? extends Merge> merges() {
        return sharing.merges();
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        ParforRunner runner = new ParforRunner(this, worker, cancellation);
        sharing.bind(runner);
        synchronized (runners) {
            runners.add(runner);
        }
        return runner;
    }

    /** Those that were opened, once the loop has ended. */
    public List<ParforRunner> runners() {
        return runners;
    }

    /** A host's function may have effects, but a loop that can reach one is neither shipped nor journalled. */
    @Override
    public boolean isRepeatable() {
        return purpose != Purpose.LOCAL && !sharing.isCallerOnly();
    }

    @Override
    public void ranOn(String place, long iterations) {
        if (statistics != null) {
            statistics.ranElsewhere(shape.loop.span(), place, iterations);
        }
    }

    @Override
    public void count(String what, long amount) {
        if (statistics != null) {
            statistics.count(shape.loop.span(), what, amount);
        }
    }

    @Override
    public @Nullable LoopProfile profile() {
        return profile;
    }

    @Override
    public void staffed(int workers) {
        if (watcher != null) {
            watcher.staffed(workers);
        }
    }

    @Override
    public boolean isWatched() {
        return watcher != null;
    }

    @Override
    public void advanced(long iterations) {
        if (watcher != null) {
            watcher.advanced(iterations);
        }
    }
}
