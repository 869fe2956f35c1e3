package dev.weft.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A stream whose chunks are still arriving. */
final class Inflow extends InputStream {
    /** The sender gave the stream up, or the session is over. */
    static final class Broken extends IOException {
        private static final long serialVersionUID = 1;

        Broken() {
            super("the connection between driver and node broke off");
        }
    }

    private final BlockingQueue<Chunk> chunks = new LinkedBlockingQueue<>();
    private Chunk current = new Chunk(0, Chunk.Ending.MORE, new byte[0]);
    private int position;
    private volatile boolean closed;

    void add(Chunk chunk) {
        if (!closed) {
            chunks.add(chunk);
        }
    }

    void breakOff() {
        add(new Chunk(0, Chunk.Ending.BROKEN, new byte[0]));
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? current.bytes()[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
        if (most == 0 || !hasMore()) {
            return most == 0 ? 0 : -1;
        }
        int count = Math.min(most, current.bytes().length - position);
        System.arraycopy(current.bytes(), position, into, at, count);
        position += count;
        return count;
    }

    private boolean hasMore() throws IOException {
        while (position == current.bytes().length && current.ending() == Chunk.Ending.MORE) {
            try {
                current = chunks.take();
                position = 0;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Broken();
            }
        }
        if (current.ending() == Chunk.Ending.BROKEN) {
            throw new Broken();
        }
        return position < current.bytes().length;
    }

    @Override
    public void close() {
        closed = true;
        chunks.clear();
    }
}
