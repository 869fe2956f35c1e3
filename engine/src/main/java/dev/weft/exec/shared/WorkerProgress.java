package dev.weft.exec.shared;

/** Where one worker is, as its views of shared variables need to know. */
public final class WorkerProgress {
    /** The iteration that is running, or that ran last. */
    public long iteration = -1;

    /** How much it has gathered for the mergers since it last paused. */
    public long bytes;
}
