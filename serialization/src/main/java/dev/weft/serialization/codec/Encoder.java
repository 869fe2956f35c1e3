package dev.weft.serialization.codec;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one message. {@link Decoder} mirrors it. */
public final class Encoder extends Output {
    /** A short run of numbers costs less one by one than through a view of the buffer. */
    static final int LEAST_BULK = 16;

    final Nesting nesting = new Nesting();

    private final Schema schema;
    private final Map<Source, Integer> sources = new HashMap<>();
    private final IdentityHashMap<Object, Integer> shared = new IdentityHashMap<>();

    /** @param known distinct sources that the reader has too */
    public Encoder(Schema schema, byte[] buffer, OutputStream target, List<Source> known) {
        super(buffer);
        setOutputStream(target);
        this.schema = schema;
        for (Source source : known) {
            sources.put(source, sources.size());
        }
    }

    public void object(@Nullable Object value) {
        nesting.deeper(() -> {
            schema.write(this, value);
            return true;
        });
    }

    void count(int count) {
        writeVarInt(count, true);
    }

    /** As UTF-16 code units, so a lone surrogate survives; in one byte each if they all fit. */
    void text(String text) {
        boolean wide = false;
        for (int i = 0; i < text.length() && !wide; i++) {
            wide = text.charAt(i) > 0xff;
        }
        writeBoolean(wide);
        count(text.length());
        if (wide) {
            writeChars(text.toCharArray(), 0, text.length());
        } else {
            writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    void texts(List<String> texts) {
        count(texts.size());
        texts.forEach(this::text);
    }

    /** Keeps every bit, those of a NaN too. */
    void number(double value) {
        writeLong(Double.doubleToRawLongBits(value));
    }

    void numbers(double[] values, int from, int count) {
        int end = from + count;
        for (int at = from; at < end; ) {
            if (end - at < LEAST_BULK) {
                number(values[at++]);
            } else {
                require(Double.BYTES);
                int step = Math.min(end - at, (capacity - position) / Double.BYTES);
                ByteBuffer.wrap(buffer, position, step * Double.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer()
                        .put(values, at, step);
                position += step * Double.BYTES;
                at += step;
            }
        }
    }

    /** Refers to the object and returns true if this message has had it; else the caller must write it next. */
    boolean repeats(Object value) {
        Integer earlier = shared.putIfAbsent(value, shared.size());
        count(earlier == null ? 0 : earlier + 1);
        return earlier != null;
    }

    /** Spans keep their identity, by which analysis finds a loop. Line 0 stands for an inlined one. */
    void span(Span span) {
        Span.Inlining inlining = span.inlining();
        if (inlining != null && getOutputStream() instanceof Digester) {
            // The calls that an error would name have no bearing on a result.
            span(inlining.written());
            return;
        }
        if (repeats(span)) {
            return;
        }
        source(span.source());
        if (inlining != null) {
            count(0);
            object(inlining.written());
            text(inlining.function());
            object(inlining.call());
            return;
        }
        count(span.line());
        count(span.column());
        count(span.length());
    }

    void source(Source source) {
        Integer earlier = sources.putIfAbsent(source, sources.size());
        count(earlier == null ? 0 : earlier + 1);
        if (earlier == null) {
            text(source.name());
            text(source.text());
        }
    }
}
