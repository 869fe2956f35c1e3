package dev.weft.loop;

import dev.weft.runtime.Cancellation;
import java.util.List;

/** A loop as a backend sees it: iterations, a way to run some of them, and a merge rule for each output. */
public interface LoopJob {
    long iterations();

    /** Tasks start at multiples of this, so that none cuts through a leaf of a reduction tree. */
    long grain();

    /** One for each output. A {@link Part} names its output by its position here. */
    List<? extends Merge> merges();

    /** Opens a worker's private copy of the body. It stops promptly, with a failure, once it is cancelled. */
    TaskRunner openRunner(int worker, Cancellation cancellation);
}
