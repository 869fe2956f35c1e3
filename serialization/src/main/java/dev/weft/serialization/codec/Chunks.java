package dev.weft.serialization.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Messages of any length as arrays of a bounded one, which is all that a transport gets to see of them. */
public final class Chunks {
    /** Writes a message. */
    public interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    /** May keep the chunk. */
    public interface Sink {
        void accept(byte[] chunk, boolean last) throws IOException;
    }

    private static final int FIRST_BYTES = 512;

    private Chunks() {}

    /** A short message is one chunk, and takes little more memory than it needs. */
    public static void write(Writer message, int chunkBytes, Sink sink) throws IOException {
        Out out = new Out(chunkBytes, sink);
        message.writeTo(out);
        sink.accept(Arrays.copyOf(out.chunk, out.used), true);
    }

    public static InputStream read(Iterator<byte[]> chunks) {
        return new ChunkedInputStream() {
            @Override
            protected @Nullable ByteBuffer next() {
                return chunks.hasNext() ? ByteBuffer.wrap(chunks.next()) : null;
            }
        };
    }

    private static final class Out extends OutputStream {
        private final int chunkBytes;
        private final Sink sink;
        private byte[] chunk;
        private int used;

        Out(int chunkBytes, Sink sink) {
            this.chunkBytes = chunkBytes;
            this.sink = sink;
            this.chunk = new byte[Math.min(chunkBytes, FIRST_BYTES)];
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            for (int at = from; at < from + count; ) {
                if (used == chunkBytes) {
                    sink.accept(chunk, false);
                    chunk = new byte[chunkBytes];

                    used = 0;
                } else if (used == chunk.length) {
                    chunk = Arrays.copyOf(chunk, Math.min(chunkBytes, Math.max(2 * used, used + from + count - at)));
                }
                int length = Math.min(from + count - at, chunk.length - used);
                System.arraycopy(bytes, at, chunk, used, length);
                used += length;
                at += length;
            }
        }
    }
}
