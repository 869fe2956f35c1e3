package dev.weft.serialization.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.runtime.threads.MemoryGuard;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one message. Nothing is allocated for more bytes than the message can still have. */
public final class Decoder extends Input {

    final Nesting nesting = new Nesting();

    private final Schema schema;
    private final long mostBytes;
    private final List<Source> sources;
    private final @Nullable Map<Span, Span> spans;
    private final List<@Nullable Object> shared = new ArrayList<>();

    /** @param spans if not null, makes equal spans the same object, across messages */
    public Decoder(
            Schema schema,
            byte[] buffer,
            InputStream source,
            long mostBytes,
            List<Source> known,
            @Nullable Map<Span, Span> spans) {
        super(buffer);
        setInputStream(source);
        this.schema = schema;
        this.mostBytes = mostBytes;
        this.sources = new ArrayList<>(known);
        this.spans = spans;
    }

    @Nullable
    Object object() {
        return nesting.<@Nullable Object>deeper(() -> schema.read(this));
    }

    public <T> T object(Class<T> type) {
        return as(type, object());
    }

    private static <T> T as(Class<T> type, @Nullable Object value) {
        if (!type.isInstance(value)) {
            throw WireException.corrupt("it has "
                    + (value == null ? "nothing" : "a " + value.getClass().getName()) + " in place of a "
                    + type.getName());
        }
        return type.cast(value);
    }

    /** The length of something whose elements take at least this many bytes each. */
    int count(int bytesEach) {
        int count = readVarInt(true);
        expect(count, bytesEach);
        return count;
    }

    void expect(long count, int bytesEach) {
        if (count < 0 || count > Matrix.MAX_STORED || count * bytesEach > mostBytes - total()) {
            throw WireException.corrupt(
                    "it claims " + count + " elements, more than fit in its limit of " + mostBytes + " bytes");
        }
        MemoryGuard.requireHeapFor(count * bytesEach);
    }

    String text() {
        return readBoolean()
                ? new String(readChars(count(Character.BYTES)))
                : new String(readBytes(count(1)), StandardCharsets.ISO_8859_1);
    }

    List<String> texts() {
        return list(this::text);
    }

    /** Grows as elements arrive, since each of many nested lists could claim the rest of the message. */
    <T extends @Nullable Object> List<T> list(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        for (int left = count(1); left > 0; left--) {
            elements.add(element.get());
        }
        return Collections.unmodifiableList(elements);
    }

    double number() {
        return Double.longBitsToDouble(readLong());
    }

    double[] numbers(long count) {
        expect(count, Double.BYTES);
        double[] values = new double[(int) count];
        for (int at = 0; at < values.length; ) {
            int step = Math.min(values.length - at, (limit - position) / Double.BYTES);
            if (step < Encoder.LEAST_BULK) {
                values[at++] = number();
            } else {
                ByteBuffer.wrap(buffer, position, step * Double.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer()
                        .get(values, at, step);
                position += step * Double.BYTES;
                at += step;
            }
        }
        return values;
    }

    /** The object that {@link Encoder#repeats} referred to, or the one that follows. */
    <T> T shared(Class<T> type, Supplier<T> reader) {
        int reference = count(0);
        if (reference > 0) {
            return as(type, shared.get(reference - 1));
        }
        int place = shared.size();
        shared.add(null);
        T value = reader.get();
        shared.set(place, value);
        return value;
    }

    Span span() {
        return shared(Span.class, () -> {
            Source source = source();
            int line = count(0);
            Span span = line == 0
                    ? object(Span.class).inlinedAt(text(), object(Span.class))
                    : new Span(source, line, count(0), count(0));
            return spans != null ? spans.computeIfAbsent(span, first -> first) : span;
        });
    }

    Source source() {
        int reference = count(0);
        if (reference == 0) {
            sources.add(new Source(text(), text()));
        }
        return sources.get((reference == 0 ? sources.size() : reference) - 1);
    }
}
