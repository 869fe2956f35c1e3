package dev.weft.spark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages of any length as arrays of a bounded one, which is all that Spark gets to see of them. */
final class Chunks {
    /** Writes a message. */
    interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Reads a message. */
    interface Reader<T> {
        T readFrom(InputStream in) throws IOException;
    }

    interface Sink {
        void accept(byte[] chunk, boolean last) throws IOException;
    }

    /** Gives the next chunk, or null at the end. */
    interface Source {
        byte @Nullable [] next() throws IOException;
    }

    /** Below half of G1's smallest region, so that a chunk is an ordinary object. */
    static final int BYTES = 500_000;

    private static final int FIRST_BYTES = 1024;

    private Chunks() {}

    static void write(Writer message, int chunkBytes, Sink sink) throws IOException {
        Out out = new Out(chunkBytes, sink);
        message.writeTo(out);
        sink.accept(Arrays.copyOf(out.chunk, out.used), true);
    }

    static List<byte[]> of(Writer message) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        write(message, BYTES, (chunk, last) -> chunks.add(chunk));
        return chunks;
    }

    static InputStream read(Iterator<byte[]> chunks) {
        return read(() -> chunks.hasNext() ? chunks.next() : null);
    }

    static InputStream read(Source source) {
        return new InputStream() {
            private InputStream chunk = InputStream.nullInputStream();

            @Override
            public int read() throws IOException {
                return hasMore() ? chunk.read() : -1;
            }

            @Override
            public int read(byte[] into, int at, int most) throws IOException {
                return most == 0 ? 0 : hasMore() ? chunk.read(into, at, most) : -1;
            }

            private boolean hasMore() throws IOException {
                while (chunk.available() == 0) {
                    byte[] next = source.next();
                    if (next == null) {
                        return false;
                    }
                    chunk = new ByteArrayInputStream(next);
                }
                return true;
            }
        };
    }

    private static final class Out extends OutputStream {
        private final int chunkBytes;
        private final Sink sink;
        private byte[] chunk = new byte[FIRST_BYTES];
        private int used;

        Out(int chunkBytes, Sink sink) {
            this.chunkBytes = chunkBytes;
            this.sink = sink;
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
                    chunk = Arrays.copyOf(chunk, Math.min(chunkBytes, 4 * used));
                }
                int length = Math.min(from + count - at, chunk.length - used);
                System.arraycopy(bytes, at, chunk, used, length);
                used += length;
                at += length;
            }
        }
    }
}
