package dev.weft.cluster.transport;

import dev.weft.serialization.codec.ChunkedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A stream whose chunks are still arriving. */
public final class Inflow extends ChunkedInputStream {
    /** The sender gave the stream up, or the session is over. */
    public static final class Broken extends IOException {
        private static final long serialVersionUID = 1;

        public Broken() {
            super("the connection between driver and node broke off");
        }
    }

    private final BlockingQueue<Chunk> chunks = new LinkedBlockingQueue<>();
    private Chunk.Ending ending = Chunk.Ending.MORE;
    private volatile boolean closed;

    void add(Chunk chunk) {
        if (!closed) {
            chunks.add(chunk);
        }
    }

    void breakOff() {
        add(Chunk.broken(0));
    }

    /** Drops what is still to come. */
    @Override
    public void close() {
        closed = true;
        chunks.clear();
    }

    @Override
    protected @Nullable ByteBuffer next() throws IOException {
        ByteBuffer bytes = null;
        if (ending == Chunk.Ending.MORE) {
            try {
                Chunk chunk = chunks.take();
                ending = chunk.ending();
                bytes = ByteBuffer.wrap(chunk.bytes());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                ending = Chunk.Ending.BROKEN;
            }
        }
        if (ending == Chunk.Ending.BROKEN) {
            throw new Broken();
        }
        return bytes;
    }
}
