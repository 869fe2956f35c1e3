package dev.weft.exec.run;

import dev.weft.exec.profile.Recording;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.remote.Bidder;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one run of a script is given. */
public final class RunSettings {
    /** How much of the plan to show. The first two are shown before the run, the others as blocks are planned. */
    public enum Explain {
        HOPS,
        RUNTIME,
        RECOMPILE_HOPS,
        RECOMPILE_RUNTIME
    }

    public final ThreadBudget threadBudget;
    public final LoopBackend backend;
    public final Map<ParforOptions.Mode, LoopBackend> remoteBackends;
    public final Map<ParforOptions.Mode, Bidder> bidders;
    public final SparkRequest.@Nullable Runner stages;
    final @Nullable Path scratchFolder;
    public final @Nullable Checkpoint checkpoint;
    public final Consumer<String> output;
    final Consumer<String> log;
    public final Cancellation cancellation;
    public final @Nullable Long seed;
    public final @Nullable Integer par;
    public final ParforOptions.@Nullable Mode mode;
    public final @Nullable Explain explain;
    public final int stats;
    public final long memoryBytes;
    public final boolean optimizes;
    public final long hotIterations;
    public final @Nullable LoopWatcher watcher;
    public final @Nullable Recording recording;
    public final @Nullable Cancellation abandonment;

    private RunSettings(Builder builder) {
        threadBudget = builder.threadBudget != null ? builder.threadBudget : new ThreadBudget(1);
        backend = builder.backend;
        remoteBackends = Map.copyOf(builder.remoteBackends);
        bidders = Map.copyOf(builder.bidders);
        stages = builder.stages;
        scratchFolder = builder.scratchFolder;
        checkpoint = builder.checkpoint;
        output = builder.output;
        log = builder.log;
        cancellation = builder.cancellation;
        seed = builder.seed;
        par = builder.par;
        mode = builder.mode;
        explain = builder.explain;
        stats = builder.stats;
        memoryBytes = builder.memoryBytes;
        optimizes = builder.optimizes;
        hotIterations = builder.hotIterations;
        watcher = builder.watcher;
        recording = builder.recording;
        abandonment = builder.abandonment;
    }

    /** Unless told otherwise, a run uses the calling thread alone and discards what it prints. */
    public static Builder builder() {
        return new Builder();
    }

    /** Whether they neither say how outermost loops run, nor ask for a record of their tasks. */
    public boolean leavesLoopsToThePlanner() {
        return par == null && mode == null && checkpoint == null && recording == null;
    }

    /** Whether a run with these settings may use the blocks that were made for one with the others. */
    public boolean plansAlike(RunSettings other) {
        return threadBudget == other.threadBudget
                && optimizes == other.optimizes
                && hotIterations == other.hotIterations
                && stats + other.stats == 0
                && recording == null
                && other.recording == null
                && explain == null
                && other.explain == null;
    }

    public static final class Builder {
        private @Nullable ThreadBudget threadBudget;
        private LoopBackend backend = LoopBackend.CALLER;
        private final Map<ParforOptions.Mode, LoopBackend> remoteBackends = new HashMap<>();
        private final Map<ParforOptions.Mode, Bidder> bidders = new HashMap<>();
        private SparkRequest.@Nullable Runner stages;
        private @Nullable Path scratchFolder;
        private @Nullable Checkpoint checkpoint;
        private Consumer<String> output = line -> {};
        private Consumer<String> log = line -> {};
        private Cancellation cancellation = new Cancellation();
        private @Nullable Long seed;
        private @Nullable Integer par;
        private ParforOptions.@Nullable Mode mode;
        private @Nullable Explain explain;
        private int stats;
        private long memoryBytes = Runtime.getRuntime().maxMemory();
        private boolean optimizes = true;
        private long hotIterations = 1000;
        private @Nullable LoopWatcher watcher;
        private @Nullable Recording recording;
        private @Nullable Cancellation abandonment;

        private Builder() {}

        public Builder threadBudget(ThreadBudget value) {
            threadBudget = value;
            return this;
        }

        public Builder backend(LoopBackend value) {
            backend = value;
            return this;
        }

        /** Runs the loops of one mode. A remote mode that has no backend is refused as not available. */
        public Builder backend(ParforOptions.Mode loops, LoopBackend value) {
            if (loops == ParforOptions.Mode.LOCAL) {
                return backend(value);
            }
            remoteBackends.put(loops, value);
            return this;
        }

        /** Lets the planner choose the backend of a remote mode for an outermost loop that has no mode. */
        public Builder bidder(ParforOptions.Mode loops, Bidder value) {
            bidders.put(loops, value);
            return this;
        }

        /** Serves {@code datapartitioner=REMOTE_SPARK} and {@code resultmerge=REMOTE_SPARK}. Without it they have no effect. */
        public Builder stages(SparkRequest.Runner value) {
            stages = value;
            return this;
        }

        /** Where scratch files go; by default, the JVM's folder for temporary files. */
        public Builder scratchFolder(@Nullable Path value) {
            scratchFolder = value;
            return this;
        }

        /** Journals the finished tasks of outermost loops, and skips those of earlier runs. It serves one run. */
        public Builder checkpoint(@Nullable Checkpoint value) {
            checkpoint = value;
            return this;
        }

        /** Gets each printed line, without its line break, in order but on any thread. */
        public Builder output(Consumer<String> value) {
            output = value;
            return this;
        }

        /** Gets plans, statistics and profiles, a message at a time without the last line break, on any thread. */
        public Builder log(Consumer<String> value) {
            log = value;
            return this;
        }

        public Builder cancellation(Cancellation value) {
            cancellation = value;
            return this;
        }

        /** Without one, each run has a fresh seed. */
        public Builder seed(@Nullable Long value) {
            seed = value;
            return this;
        }

        public Builder seed(long value) {
            return seed(Long.valueOf(value));
        }

        /** Overrides {@code par} in every outermost {@code parfor}. */
        public Builder par(@Nullable Integer value) {
            if (value != null && value < 1) {
                throw new IllegalArgumentException("par must be at least 1");
            }
            par = value;
            return this;
        }

        /** Overrides {@code mode} in every outermost {@code parfor}. */
        public Builder mode(ParforOptions.@Nullable Mode value) {
            mode = value;
            return this;
        }

        public Builder explain(@Nullable Explain value) {
            explain = value;
            return this;
        }

        /** Logs statistics after the run, with this many of the costliest operations; 0 means none. */
        public Builder stats(int operations) {
            stats = operations;
            return this;
        }

        /** What the loop planner keeps a loop's workers and inputs within; by default, the heap. */
        public Builder memoryBytes(long value) {
            memoryBytes = value;
            return this;
        }

        /** Off, every operation runs as written: the reference against which the optimiser is tested. */
        public Builder optimizes(boolean value) {
            optimizes = value;
            return this;
        }

        /** After how many iterations a loop over scalars becomes bytecode. */
        public Builder hotIterations(long value) {
            hotIterations = value;
            return this;
        }

        /** Follows the outermost loops. */
        public Builder watcher(@Nullable LoopWatcher value) {
            watcher = value;
            return this;
        }

        /** It serves one run, and the caller finishes it. */
        public Builder recording(@Nullable Recording value) {
            recording = value;
            return this;
        }

        /** Cancelling this removes the run's temporary files at once, for a process that cannot wait for its end. */
        public Builder abandonment(@Nullable Cancellation value) {
            abandonment = value;
            return this;
        }

        public RunSettings build() {
            return new RunSettings(this);
        }
    }
}
