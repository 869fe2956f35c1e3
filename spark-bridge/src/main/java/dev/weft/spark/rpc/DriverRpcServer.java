package dev.weft.spark.rpc;

import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.ChunkedInputStream;
import dev.weft.serialization.codec.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpoint;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcEnv;
import org.jspecify.annotations.Nullable;
import scala.PartialFunction;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/**
 * The driver's end of the calls that tasks make while they run. Spark's public API brings nothing back before a task has
 * ended, so this is an endpoint on the connection that executors already have to the driver. It opens no port, and has
 * whatever authentication and encryption Spark has.
 *
 * <p>A call is a request and a reply of any length, in chunks, each of which is acknowledged. {@link DriverRpcClient} makes them.
 */
public final class DriverRpcServer implements AutoCloseable {
    /** Answers the calls of one job, each on a thread of its own. */
    public interface Handler {
        void answer(Request request, InputStream attachment, OutputStream reply) throws IOException;
    }

    /** Marks the end of a chunk, in a byte of its own. */
    enum Mark {
        MORE,
        LAST,
        /** Asks for the next chunk of the reply. */
        NEXT,
        /** The handler has closed. */
        CLOSED;

        static Mark of(byte[] message) {
            return values()[message[message.length - 1]];
        }

        byte[] after(byte[] chunk) {
            byte[] message = Arrays.copyOf(chunk, chunk.length + 1);
            message[chunk.length] = (byte) ordinal();
            return message;
        }
    }

    /** Below half of G1's smallest region, so that a chunk is an ordinary object. */
    public static final int CHUNK_BYTES = 500_000;

    /** A message to the driver starts with the ids of its handler and its call. */
    static final int HEADER_BYTES = 4 * Long.BYTES;

    public final String name = "weft-" + UUID.randomUUID();

    private final Map<UUID, Opened> handlers = new ConcurrentHashMap<>();
    private final ComputeThreads threads = new ComputeThreads("weft-rpc", ThreadBudget.STACK_BYTES);
    private final RpcEnv rpc;
    private final Wire wire;
    private final RpcEndpointRef endpoint;

    public DriverRpcServer(RpcEnv rpc, Wire wire) {
        this.rpc = rpc;
        this.wire = wire;
        this.endpoint = rpc.setupEndpoint(name, new Endpoint());
    }

    public Opened open(Handler handler) {
        Opened opened = new Opened(handler);
        handlers.put(opened.id, opened);
        return opened;
    }

    private void receive(byte[] message, RpcCallContext caller) {
        ByteBuffer header = ByteBuffer.wrap(message);
        Opened handler = handlers.get(new UUID(header.getLong(), header.getLong()));
        if (handler == null) {
            caller.reply(Mark.CLOSED.after(new byte[0]));
        } else {
            handler.receive(new UUID(header.getLong(), header.getLong()), message, caller);
        }
    }

    @Override
    public void close() {
        rpc.stop(endpoint);
        handlers.values().forEach(Opened::close);
        threads.close();
    }

    /** A handler that takes calls. No byte leaves it once it is closed, so what it was reading may then change. */
    public final class Opened implements AutoCloseable {
        public final UUID id = UUID.randomUUID();

        private final Handler handler;
        private final Map<UUID, Call> calls = new HashMap<>();
        private boolean closed;

        private Opened(Handler handler) {
            this.handler = handler;
        }

        private synchronized void receive(UUID callId, byte[] message, RpcCallContext caller) {
            Mark mark = Mark.of(message);
            Call call = mark == Mark.NEXT ? calls.get(callId) : calls.computeIfAbsent(callId, Call::new);
            if (closed || call == null) {
                caller.reply(Mark.CLOSED.after(new byte[0]));
            } else if (mark == Mark.NEXT) {
                call.waiting = caller;
                notifyAll();
            } else {
                call.request.add(ByteBuffer.wrap(message, HEADER_BYTES, message.length - 1 - HEADER_BYTES));
                if (mark == Mark.MORE) {
                    caller.reply(Mark.NEXT.after(new byte[0]));
                } else {
                    call.waiting = caller;
                    threads.execute(() -> answer(call));
                }
            }
        }

        private void answer(Call call) {
            try {
                Chunks.write(
                        reply -> handler.answer(wire.read(Request.class, call), call, reply),
                        CHUNK_BYTES,
                        (chunk, last) -> takeCaller(call).reply((last ? Mark.LAST : Mark.MORE).after(chunk)));
            } catch (IOException | RuntimeException | Error e) {
                refuse(call, e);
            } finally {
                synchronized (this) {
                    calls.remove(call.id);
                }
            }
        }

        private void refuse(Call call, Throwable cause) {
            try {
                takeCaller(call).sendFailure(new IOException("the driver could not answer: " + cause));
            } catch (IOException closedMeanwhile) {
                // Closing has told the caller.
            }
        }

        private synchronized RpcCallContext takeCaller(Call call) throws IOException {
            try {
                while (call.waiting == null && !closed) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            RpcCallContext caller = call.waiting;
            call.waiting = null;
            if (caller == null) {
                throw new DriverRpcClient.Closed();
            }
            return caller;
        }

        @Override
        public synchronized void close() {
            handlers.remove(id);
            closed = true;
            for (Call call : calls.values()) {
                if (call.waiting != null) {
                    call.waiting.reply(Mark.CLOSED.after(new byte[0]));
                    call.waiting = null;
                }
            }
            notifyAll();
        }
    }

    /** As a stream, its request. */
    private static final class Call extends ChunkedInputStream {
        final UUID id;
        final Queue<ByteBuffer> request = new ArrayDeque<>();

        /** Whoever is owed the next chunk of the reply. */
        @Nullable
        RpcCallContext waiting;

        Call(UUID id) {
            this.id = id;
        }

        @Override
        protected @Nullable ByteBuffer next() {
            return request.poll();
        }
    }

    private final class Endpoint implements RpcEndpoint {
        @Override
        public RpcEnv rpcEnv() {
            return rpc;
        }

        @Override
        public PartialFunction<Object, BoxedUnit> receiveAndReply(RpcCallContext caller) {
            return new AbstractPartialFunction<>() {
                @Override
                public boolean isDefinedAt(Object message) {
                    return message instanceof byte[] bytes && bytes.length > HEADER_BYTES;
                }

                @Override
                public BoxedUnit apply(Object message) {
                    DriverRpcServer.this.receive((byte[]) message, caller);
                    return BoxedUnit.UNIT;
                }
            };
        }
    }
}
