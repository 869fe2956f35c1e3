package dev.weft.loop.result;

/** What some iterations add to one output. */
public interface Part {
    /** The position of its merge rule in the job. */
    int output();

    /** Roughly the memory that it holds until it is merged. */
    long bytes();
}
