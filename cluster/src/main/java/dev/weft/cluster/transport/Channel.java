package dev.weft.cluster.transport;

import dev.weft.actors.remote.Link;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One end of a session: streams of any length in both directions, cut into chunks on a {@link Link}. Messages are handled
 * one at a time, in the order in which they were begun; answers to requests go straight to whoever asked.
 */
public final class Channel {
    public interface Receiver {
        /** May block on the body. */
        void receive(Message message, InputStream body) throws IOException;
    }

    /** Enough to keep a fast network busy, and far below the length at which Pekko's queue drops messages. */
    private static final int WINDOW = 32;

    private static final long RESEND_NANOS = 2_000_000_000L;
    private static final Logger LOG = LoggerFactory.getLogger(Channel.class);

    private final Wire control;
    private final Consumer<Link.Frame<Chunk>> transmit;
    private final Link<Chunk> link;
    private final Executor threads;
    private final Receiver receiver;
    private final Map<Long, Inflow> arriving = new HashMap<>();
    /** Done once the last message that was begun is handled, or dropped since the threads have shut down. */
    private CompletableFuture<?> handled = CompletableFuture.completedFuture(true);

    private long streams;
    private long ticks;
    /** How many chunks the other side has been told of. */
    private long acknowledged;

    private Link.@Nullable Frame<Chunk> owedAcknowledgement;
    private boolean closed;

    public Channel(Wire control, Consumer<Link.Frame<Chunk>> transmit, Executor threads, Receiver receiver) {
        this.control = control;
        this.transmit = transmit;
        this.link = new Link<>(WINDOW, RESEND_NANOS, this::onOutgoing, this::onChunk);
        this.threads = threads;
        this.receiver = receiver;
    }

    /** Never blocks. On a closed channel it does nothing. */
    public void send(Message message) {
        byte[] bytes = control.toBytes(message);
        synchronized (this) {
            long stream = ++streams;
            for (int from = 0; from < bytes.length && !closed; from += Chunk.MOST_BYTES) {
                int until = Math.min(bytes.length, from + Chunk.MOST_BYTES);
                link.send(Chunk.of(stream, Arrays.copyOfRange(bytes, from, until), until == bytes.length));
            }
        }
    }

    /** Blocks while the other side is a window behind. If this throws, the other side drops the message. */
    public void send(Message message, Chunks.Writer body, BooleanSupplier wanted) throws IOException {
        write(
                nextStream(),
                out -> {
                    control.write(message, out);
                    body.writeTo(out);
                },
                bytes -> {},
                wanted);
    }

    public InputStream ask(long loop, Message.Wanted wanted) {
        long request = nextStream();
        Inflow answer = new Inflow();
        synchronized (this) {
            if (closed) {
                answer.breakOff();
            } else {
                arriving.put(-request, answer);
            }
        }
        send(new Message.Request(loop, request, wanted));
        return answer;
    }

    /** @param count hears the length of each chunk, before that is sent */
    public void answer(Message.Request request, Chunks.Writer body, IntConsumer count, BooleanSupplier wanted)
            throws IOException {
        write(-request.request(), body, count, wanted);
    }

    public synchronized void refuse(Message.Request request) {
        link.send(Chunk.broken(-request.request()));
    }

    private synchronized long nextStream() {
        return ++streams;
    }

    private void write(long stream, Chunks.Writer body, IntConsumer count, BooleanSupplier wanted) throws IOException {
        boolean whole = false;
        try {
            Chunks.write(body, Chunk.MOST_BYTES, (bytes, last) -> {
                count.accept(bytes.length);
                push(Chunk.of(stream, bytes, last), wanted);
            });
            whole = true;
        } finally {
            if (!whole) {
                synchronized (this) {
                    link.send(Chunk.broken(stream));
                }
            }
        }
    }

    private synchronized void push(Chunk chunk, BooleanSupplier wanted) throws IOException {
        try {
            while (link.pending() >= WINDOW && !closed && wanted.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Inflow.Broken();
        }
        if (closed || !wanted.getAsBoolean()) {
            throw new Inflow.Broken();
        }
        link.send(chunk);
    }

    public synchronized void onFrame(Link.Frame<Chunk> frame) {
        if (!closed) {
            link.receive(frame);
            notifyAll();
        }
    }

    public synchronized void onTick() {
        link.tick(++ticks * PacketTransport.TICK.toNanos());
        if (owedAcknowledgement != null) {
            transmitNow(owedAcknowledgement);
        }
        notifyAll();
    }

    /** Most chunks are answered, and a packet costs the same whatever it holds. So a bare acknowledgement waits for that. */
    private void onOutgoing(Link.Frame<Chunk> frame) {
        if (frame.message() == null && frame.received() - acknowledged < WINDOW / 4) {
            owedAcknowledgement = frame;
        } else {
            transmitNow(frame);
        }
    }

    private void transmitNow(Link.Frame<Chunk> frame) {
        owedAcknowledgement = null;
        acknowledged = frame.received();
        transmit.accept(frame);
    }

    private void onChunk(Chunk chunk) {
        Inflow inflow = arriving.get(chunk.stream());
        if (inflow == null) {
            Inflow opened = new Inflow();
            arriving.put(chunk.stream(), opened);
            handled = handled.whenCompleteAsync((done, dropped) -> handle(opened), threads);
            inflow = opened;
        }
        inflow.add(chunk);
        if (chunk.ending() != Chunk.Ending.MORE) {
            arriving.remove(chunk.stream());
        }
    }

    private void handle(Inflow inflow) {
        try (inflow) {
            receiver.receive(control.read(Message.class, inflow), inflow);
        } catch (Inflow.Broken e) {
            LOG.debug("A peer gave up a message", e);
        } catch (IOException | RuntimeException e) {
            LOG.error("Could not handle a peer's message", e);
        } catch (Error e) {
            // The future that runs this would swallow it, and the command has no logger.
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }

    /** Whoever reads or writes a stream gets {@link Inflow.Broken}. */
    public synchronized void close() {
        closed = true;
        arriving.values().forEach(Inflow::breakOff);
        arriving.clear();
        notifyAll();
    }
}
