package dev.weft.serialization;

import com.esotericsoftware.kryo.kryo5.KryoException;
import dev.weft.exec.ParforWireTypes;
import dev.weft.loop.LoopCode;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.WireTypes;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.serialization.codec.Decoder;
import dev.weft.serialization.codec.Digest;
import dev.weft.serialization.codec.Digester;
import dev.weft.serialization.codec.Encoder;
import dev.weft.serialization.codec.Framing;
import dev.weft.serialization.codec.Schema;
import dev.weft.serialization.codec.WireException;
import dev.weft.serialization.host.ClassVersions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a loop sends between JVMs into messages and back: code, arguments, values, patches, and anything else that a
 * {@link WireTypes} declares. Reports have a {@link ReportCodec}, and files a {@link FileRequests}. Any thread may call.
 *
 * <p>A message is versioned and checksummed, ends itself, and passes through a small buffer however large it is. Bad
 * bytes and undeclared classes give a {@link WireException}; an {@link IOException} is always the stream's own.
 */
public final class Wire {
    /** A small message with its hash. Do not change the bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Packed(Digest digest, byte[] bytes) {}

    private static final int MAGIC = 0x57454654;
    private static final int HEADER_BYTES = 8;

    private final Schema schema;
    final ClassVersions classVersions = new ClassVersions();

    final Applications applications = new Applications(this);
    /** Most messages are far shorter than a buffer, so those are used again. */
    private final Queue<byte[]> buffers = new ConcurrentLinkedQueue<>();

    private final Map<LoopCode, Packed> packed = Collections.synchronizedMap(new WeakHashMap<>());

    /** Knows {@code parfor} loops, Java loops, and the given kinds. Making one takes a moment, so keep it. */
    public Wire(WireTypes... others) {
        List<WireTypes> declarations =
                new ArrayList<>(List.of(new ParforWireTypes(), FileRequests.WIRE_TYPES, Closures.wireTypes(this)));
        declarations.addAll(List.of(others));
        schema = new Schema(declarations);
    }

    /** Neither flushes nor closes the stream. A region of a matrix is {@code matrix.slice(region)}. */
    public void write(Object message, OutputStream out) throws IOException {
        write(message, out, List.of());
    }

    /**
     * Reads one message of any length, and nothing after it.
     *
     * @throws ScriptError if it has a value that the heap cannot hold, before anything is allocated for that
     */
    public <T> T read(Class<T> type, InputStream in) throws IOException {
        return read(type, in, Long.MAX_VALUE);
    }

    /** For a message with at most so many bytes. One that claims to hold more is refused as corrupt. */
    public <T> T read(Class<T> type, InputStream in, long mostBytes) throws IOException {
        return read(type, in, mostBytes, List.of(), null);
    }

    /** For small messages. */
    public byte[] toBytes(Object message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return withoutIo(() -> {
            write(message, bytes);
            return bytes.toByteArray();
        });
    }

    public <T> T fromBytes(Class<T> type, byte[] bytes) {
        return withoutIo(() -> read(type, new ByteArrayInputStream(bytes), bytes.length));
    }

    /** Encodes a loop's code once, however often the loop is entered. Whoever has that hash installed needs no bytes. */
    public Packed pack(LoopCode code) {
        return packed.computeIfAbsent(code, unused -> new Packed(digest(code), toBytes(code)));
    }

    /** Equal content gives the same hash in any JVM, whether it is a view or a matrix of its own. */
    public Digest digest(Object content) {
        return digest(content, List.of());
    }

    /** That of its value, which is hashed only if it may have changed. */
    public Digest digestOf(Input input) {
        return input.memo().get(Digest.class, () -> digest(input.value()));
    }

    /** For one entry to a loop, on either side. */
    public ReportCodec reports(LoopCode code) {
        return new ReportCodec(this, code.sources());
    }

    /** The text and names of the given sources do not count. */
    public Digest digest(Object content, List<Source> known) {
        Digester digester = new Digester();
        return withoutIo(() -> {
            encode(content, digester, known);
            return digester.digest();
        });
    }

    void write(Object message, OutputStream out, List<Source> known) throws IOException {
        out.write(ByteBuffer.allocate(HEADER_BYTES)
                .putInt(MAGIC)
                .putInt(Protocol.VERSION)
                .array());
        writeFrames(message, out, known);
    }

    <T> T read(Class<T> type, InputStream in, long mostBytes, List<Source> known, @Nullable Map<Span, Span> spans)
            throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
        if (header.remaining() < HEADER_BYTES || header.getInt() != MAGIC) {
            throw WireException.corrupt("it does not start as Weft's do");
        }
        int version = header.getInt();
        if (version != Protocol.VERSION) {
            throw new WireException(Protocol.mismatch(version, Protocol.VERSION));
        }
        return readFrames(type, in, mostBytes, known, spans);
    }

    /** A message without its version, for the journal, which has one of its own. */
    public void writeFrames(Object message, OutputStream out, List<Source> known) throws IOException {
        Framing.Out frames = new Framing.Out(out);
        encode(message, frames, known);
        frames.end();
    }

    public <T> T readFrames(
            Class<T> type, InputStream in, long mostBytes, List<Source> known, @Nullable Map<Span, Span> spans)
            throws IOException {
        return withBuffer("read", buffer -> {
            Decoder decoder = new Decoder(schema, buffer, new Framing.In(in), mostBytes, known, spans);
            T message = decoder.object(type);
            if (!decoder.end()) {
                throw WireException.corrupt("it goes on after its content");
            }
            return message;
        });
    }

    private void encode(Object message, OutputStream out, List<Source> known) throws IOException {
        withBuffer("write", buffer -> {
            Encoder encoder = new Encoder(schema, buffer, out, known);
            encoder.object(message);
            encoder.flush();
            return encoder;
        });
    }

    private <T> T withBuffer(String verb, Function<byte[], T> work) throws IOException {
        byte[] buffer = Objects.requireNonNullElseGet(buffers.poll(), () -> new byte[Framing.MOST_BYTES]);
        try {
            T result = work.apply(buffer);
            buffers.add(buffer);
            return result;
        } catch (WireException | ScriptError e) {
            throw e;
        } catch (RuntimeException e) {
            if (e instanceof KryoException && e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw new WireException("cannot " + verb + " the message: " + e.getMessage(), e);
        }
    }

    private interface InMemory<T> {
        T run() throws IOException;
    }

    private static <T> T withoutIo(InMemory<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
