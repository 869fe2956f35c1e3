package dev.weft.spark.rpc;

import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.ChunkedInputStream;
import dev.weft.serialization.codec.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import org.apache.spark.rpc.RpcEndpointRef;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A task's end of the {@link DriverRpcServer}, to the handler of its job. Any thread may call. */
public final class DriverRpcClient {
    /** The job is over, as far as the driver is concerned. */
    public static final class Closed extends IOException {
        private static final long serialVersionUID = 1;

        Closed() {
            super("the driver has no more use for this task");
        }
    }

    private final RpcEndpointRef driver;
    private final Wire wire;
    private final UUID handler;

    public DriverRpcClient(RpcEndpointRef driver, Wire wire, UUID handler) {
        this.driver = driver;
        this.wire = wire;
        this.handler = handler;
    }

    /** For a reply that is one message. */
    public <T> T ask(Request request, Class<T> reply) throws IOException {
        return wire.read(reply, call(request));
    }

    /** The reply must be read to its end. */
    public InputStream call(Request request) throws IOException {
        return call(request, out -> {});
    }

    /** Returns once the handler has begun its reply, or has returned without one. */
    public InputStream call(Request request, Chunks.Writer attachment) throws IOException {
        Call call = new Call();
        Chunks.write(
                out -> {
                    wire.write(request, out);
                    attachment.writeTo(out);
                },
                DriverRpcServer.CHUNK_BYTES,
                (chunk, last) -> call.send(chunk, last ? DriverRpcServer.Mark.LAST : DriverRpcServer.Mark.MORE));
        return call;
    }

    private final class Call extends ChunkedInputStream {
        private final UUID id = UUID.randomUUID();
        private @Nullable ByteBuffer unread;
        private boolean ended;

        void send(byte[] chunk, DriverRpcServer.Mark mark) throws IOException {
            byte[] message = ByteBuffer.allocate(DriverRpcServer.HEADER_BYTES + chunk.length + 1)
                    .putLong(handler.getMostSignificantBits())
                    .putLong(handler.getLeastSignificantBits())
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .put(chunk)
                    .put((byte) mark.ordinal())
                    .array();
            byte[] reply;
            try {
                reply = driver.askSync(message, ClassTag.apply(byte[].class));
            } catch (Exception e) {
                // Scala throws checked exceptions without declaring them.
                throw new IOException(
                        Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
            }
            if (DriverRpcServer.Mark.of(reply) == DriverRpcServer.Mark.CLOSED) {
                throw new Closed();
            }
            ended = DriverRpcServer.Mark.of(reply) == DriverRpcServer.Mark.LAST;
            unread = ByteBuffer.wrap(reply, 0, reply.length - 1);
        }

        @Override
        protected @Nullable ByteBuffer next() throws IOException {
            if (unread == null && !ended) {
                send(new byte[0], DriverRpcServer.Mark.NEXT);
            }
            ByteBuffer chunk = unread;
            unread = null;
            return chunk;
        }
    }
}
