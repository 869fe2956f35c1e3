package dev.weft.internal.loop;

import dev.weft.loop.result.Part;

/** An iteration that failed, in a loop that goes on. */
public record Skipped(int index, Throwable cause) implements Part {
    @Override
    public int output() {
        return LambdaJob.FAILURES;
    }

    @Override
    public long bytes() {
        return 0;
    }
}
