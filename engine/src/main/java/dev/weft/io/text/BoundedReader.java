package dev.weft.io.text;

import dev.weft.runtime.ScriptError;
import java.io.FilterReader;
import java.io.IOException;
import java.util.function.Supplier;

/** Feeds a parser that holds a line or a field at a time, and refuses one that is too long before it fills the heap. */
public final class BoundedReader extends FilterReader {
    private final int limit;
    private final Supplier<ScriptError> tooLong;
    private long taken;
    private boolean ended;

    public BoundedReader(TextChunk chunk, int limit, Supplier<ScriptError> tooLong) {
        super(chunk.reader());
        this.limit = limit;
        this.tooLong = tooLong;
    }

    /** The parser is done with a line or a field. */
    public void startAnother() {
        taken = 0;
    }

    /** Whether the parser has asked for more than there is. */
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (taken > limit) {
            throw tooLong.get();
        }
        int count = super.read(into, offset, length);
        taken += count;
        ended = count < 0;
        return count;
    }
}
