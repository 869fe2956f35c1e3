package dev.weft.loop.task;

import org.jspecify.annotations.Nullable;

/** The iterations from {@code from} up to, but not including, {@code until}. */
public record Task(long from, long until) {
    public long size() {
        return until - from;
    }

    /** What is left once the iterations before {@code position} are done, or null if nothing is. */
    public @Nullable Task restFrom(long position) {
        return position < until ? new Task(position, until) : null;
    }
}
