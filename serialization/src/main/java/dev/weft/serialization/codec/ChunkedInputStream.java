package dev.weft.serialization.codec;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes come in chunks, for one reader. */
public abstract class ChunkedInputStream extends InputStream {
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    /** Null at the end, and each time after it. The last chunk has been read, so its storage may be used again. */
    protected abstract @Nullable ByteBuffer next() throws IOException;

    @Override
    public int read() throws IOException {
        return hasMore() ? chunk.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
        if (most > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(most, chunk.remaining());
        chunk.get(into, at, count);
        return count;
    }

    /** What is left of the current chunk. */
    @Override
    public int available() {
        return chunk.remaining();
    }

    public void skipRest() throws IOException {
        while (hasMore()) {
            chunk.position(chunk.limit());
        }
    }

    private boolean hasMore() throws IOException {
        while (!chunk.hasRemaining()) {
            ByteBuffer next = next();
            if (next == null) {
                return false;
            }
            chunk = next;
        }
        return true;
    }
}
