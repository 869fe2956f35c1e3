package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.internal.job.Checks;
import dev.weft.internal.job.Execution;
import dev.weft.internal.job.JobOptions;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.InnerSeeds;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Something for an engine to run: a Java loop, or a script with its inputs. It is immutable, does nothing by itself, and
 * may be run many times. Each method returns a copy with one more option; give those of a subclass first.
 *
 * @param <R> the result
 */
public sealed class Work<R extends @Nullable Object> permits LoopWork, ScriptWork {

    final Execution.Action<R> action;
    final JobOptions options;

    Work(Execution.Action<R> action, JobOptions options) {
        this.action = action;
        this.options = options;
    }

    /** Fails the job with a {@link DeadlineException} if it has not ended this long after it was submitted. */
    public final Work<R> deadline(Duration limit) {
        long nanos = Checks.nanos(limit, "the deadline");
        return with(copy -> copy.deadlineNanos = nanos);
    }

    /**
     * Tells a listener how far the job is: a few times a second while that changes, and at the end, before the result is
     * there. Its calls never overlap, and what it throws is only logged.
     */
    public final Work<R> onProgress(Consumer<Progress> listener) {
        requireNonNull(listener);
        return with(copy -> copy.progressListener = (done, total) -> listener.accept(new Progress(done, total)));
    }

    /**
     * Makes the random numbers the same in every run, also those of the work that a Java body starts. Without a seed of its
     * own or of such a job around it, each run has a fresh one.
     */
    public final Work<R> seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** Gives the loop, or each outermost {@code parfor}, this many workers. They compute as the engine has threads free. */
    public final Work<R> workers(int count) {
        Checks.atLeast(1, count, "workers");
        return with(copy -> copy.workers = count);
    }

    /** Says where the loop, or each outermost {@code parfor}, runs. By default a Java loop is local. */
    public final Work<R> mode(Mode mode) {
        ParforOptions.Mode chosen = ParforOptions.Mode.valueOf(mode.name());
        return with(copy -> copy.mode = chosen);
    }

    /** With a seed from the iteration that is starting it, unless it has one. */
    final Work<R> inheritingSeed() {
        Long inherited = options.seed == null ? InnerSeeds.next() : null;
        return inherited == null ? this : seed(inherited);
    }

    final Work<R> with(Consumer<JobOptions> change) {
        JobOptions copy = options.copy();
        change.accept(copy);
        return new Work<>(action, copy);
    }
}
