package dev.weft.internal.loop;

import dev.weft.loop.result.Part;
import java.util.List;

/**
 * The innermost loop of one worker, and what it has gathered. Each kind of result has its own, so that the compiler sees
 * a plain counted loop around the host's lambda.
 */
public abstract class Stretch {
    /** Wraps a failure after which what was gathered cannot be trusted, so that no retry can help. */
    public static final class Spoilt extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Spoilt(RuntimeException cause) {
            super(cause);
        }
    }

    /** The index that is running, that runs next or, after {@link #run} has thrown, that threw. */
    protected int next;

    /**
     * Read before each iteration, which may be slow however cheap the last thousand were. It is not volatile, which would
     * keep a cheap body from being vectorised; one that only computes may thus run to the end of {@link #run}.
     */
    protected boolean halted;

    final void halt() {
        halted = true;
    }

    /** Runs the indices from {@link #next} up to this one, or fewer if it is halted. One that throws leaves no trace. */
    protected abstract void run(int until) throws Exception;

    /** Passes over the index that threw. */
    protected void skip() {
        next++;
    }

    /** A stride is as much as runs between two checks, in one or more calls of {@link #run}. It lies within one leaf. */
    void beginStride(int until) {}

    void endStride(boolean endsLeaf, long leaf, List<Part> parts) {}

    /** Adds what is left to report, at the end of a leaf. */
    void drain(List<Part> parts) {}
}
