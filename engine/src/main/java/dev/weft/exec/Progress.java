package dev.weft.exec;

/** Where one worker is, as its loop variables need to know. */
final class Progress {
    /** The iteration that is running, or that ran last. */
    long iteration = -1;

    /** How much it has gathered for the mergers since it last paused. */
    long bytes;
}
