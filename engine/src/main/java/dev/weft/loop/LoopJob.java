package dev.weft.loop;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop as a backend sees it: iterations, a way to run some of them, and a merge rule for each output. */
public interface LoopJob {
    long iterations();

    /** A multiple of the grain, before which all is done and merged. It is 0 for any but a local backend. */
    default long firstIteration() {
        return 0;
    }

    /** Tasks start at multiples of this, so that none cuts through a leaf of a reduction tree. */
    long grain();

    /** One for each output. A {@code Part} names its output by its position here. */
    List<? extends Merge> merges();

    /** The rule of one output, for whoever applies it: its time goes into the profile. */
    default Merge merge(int output) {
        Merge merge = merges().get(output);
        LoopProfile profile = profile();
        return profile == null ? merge : profile.timing(merge);
    }

    /** Opens a worker's private copy of the body. It stops promptly, with a failure, once it is cancelled. */
    TaskRunner openRunner(int worker, Cancellation cancellation);

    /**
     * The loop in a form that can leave this JVM.
     *
     * @throws ScriptError if it cannot, saying why
     */
    default Shipment shipment() {
        throw new ScriptError("this loop cannot run in another JVM", "run it in the local mode");
    }

    /** A remote backend tells, for the statistics, how many iterations a node or an executor ran. */
    default void ranOn(String place, long iterations) {}

    /** Adds to a figure of this loop in the statistics, such as the bytes that went some way. */
    default void count(String what, long amount) {}

    /** Whether a task may run twice, or be broken off and run again, without harm. */
    default boolean isRepeatable() {
        return false;
    }

    /** Whether someone follows its progress, so that long tasks should report several times a second. */
    default boolean isWatched() {
        return false;
    }

    /** Hears of iterations as they finish, each once, in any order and on any thread. */
    default void advanced(long iterations) {}

    /** Hears how many workers it has, whenever that changes. */
    default void staffed(int workers) {}

    /** Where its tasks are recorded, if anywhere. */
    default @Nullable LoopProfile profile() {
        return null;
    }

    /** A backend partitions inputs within this, so that the profile can tell that from its set-up. */
    default void partitioning(Runnable work) {
        LoopProfile profile = profile();
        if (profile != null) {
            profile.turnTo(LoopProfile.Phase.PARTITIONING);
        }
        work.run();
        if (profile != null) {
            profile.turnTo(LoopProfile.Phase.SET_UP);
        }
    }

    /** What earlier runs have finished, and where this one's tasks are kept. */
    default Ledger ledger() {
        return Ledger.NONE;
    }

    /** Whether its runners in other JVMs get an empty task at the end, in which to close what may fail to close. */
    default boolean hasClosingTask() {
        return false;
    }
}
