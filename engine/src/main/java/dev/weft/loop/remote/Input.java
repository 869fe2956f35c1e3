package dev.weft.loop.remote;

import dev.weft.data.Value;
import dev.weft.io.file.SplitFile;
import org.jspecify.annotations.Nullable;

/**
 * A value that a loop reads. It does not change until the loop has ended.
 *
 * @param name for messages and counters
 * @param slicing null if every worker needs it whole; else the value is a matrix, which may still be sent whole
 * @param file if not null, the value is a matrix that was left in this file, and the loop cannot change that. A worker
 *     that sees the same path may parse its splits itself. Slices of the value work in any case, and cost their own size
 * @param memo is shared with earlier entries to the loop, if the value is known not to have changed since
 */
public record Input(
        String name,
        Value value,
        @Nullable Slicing slicing,
        @Nullable SplitFile file,
        ContentMemo memo) {
    public Input(String name, Value value, @Nullable Slicing slicing) {
        this(name, value, slicing, null, new ContentMemo());
    }
}
