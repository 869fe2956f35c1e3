package dev.weft.loop;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner produced since its last report, which ended at {@code from}.
 *
 * @param until the first iteration that is not finished; it is {@code from} in a report from within one iteration
 */
public record Report(
        long from, long until, List<Part> parts, @Nullable Failure failure) {
    public long bytes() {
        long bytes = 0;
        for (Part part : parts) {
            bytes += part.bytes();
        }
        return bytes;
    }
}
