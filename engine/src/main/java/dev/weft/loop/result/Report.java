package dev.weft.loop.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner produced for the iterations from {@code from} up to {@code until}, where it stopped. A report from a task
 * that is still running has {@code until == from}.
 */
public record Report(
        long from, long until, List<Part> parts, @Nullable Failure failure) {
    /** That of a task which failed before it produced anything. */
    public static Report failed(long from, Throwable cause) {
        return new Report(from, from, List.of(), Failure.error(from, cause));
    }

    public long bytes() {
        long bytes = 0;
        for (Part part : parts) {
            bytes += part.bytes();
        }
        return bytes;
    }
}
