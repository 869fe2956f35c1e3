package dev.weft.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Cuts what is written to it into chunks. A short message is one chunk, and takes no more memory than it needs. */
final class Outflow extends OutputStream {
    interface Sink {
        void push(Chunk.Ending ending, byte[] bytes) throws IOException;
    }

    private static final int FIRST_BYTES = 512;

    private final Sink sink;
    private byte[] buffer = new byte[FIRST_BYTES];
    private int size;
    private long pushed;

    Outflow(Sink sink) {
        this.sink = sink;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (size == Chunk.MOST_BYTES) {
                sink.push(Chunk.Ending.MORE, buffer);
                buffer = new byte[Chunk.MOST_BYTES];
                pushed += size;
                size = 0;
            } else if (size == buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(Chunk.MOST_BYTES, Math.max(2 * size, size + count - done)));
            }
            int piece = Math.min(count - done, buffer.length - size);
            System.arraycopy(bytes, from + done, buffer, size, piece);
            size += piece;
            done += piece;
        }
    }

    void finish() throws IOException {
        sink.push(Chunk.Ending.LAST, Arrays.copyOf(buffer, size));
    }

    long written() {
        return pushed + size;
    }
}
