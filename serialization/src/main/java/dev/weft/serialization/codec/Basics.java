package dev.weft.serialization.codec;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.result.Patch;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The codecs that need no declaration. They check lengths before they allocate. */
final class Basics {
    private Basics() {}

    static void addTo(Schema schema) {
        schema.add(Integer.class, 0, (out, value) -> out.writeVarInt(value, false), in -> in.readVarInt(false));
        schema.add(String.class, 1, Encoder::text, Decoder::text);
        schema.add(Float.class, 2, Encoder::writeFloat, Decoder::readFloat);
        schema.add(Boolean.class, 3, Encoder::writeBoolean, Decoder::readBoolean);
        schema.add(Byte.class, 4, (out, value) -> out.writeByte(value), Decoder::readByte);
        schema.add(Character.class, 5, Encoder::writeChar, Decoder::readChar);
        schema.add(Short.class, 6, (out, value) -> out.writeShort(value), Decoder::readShort);
        schema.add(Long.class, 7, (out, value) -> out.writeVarLong(value, false), in -> in.readVarLong(false));
        schema.add(Double.class, 8, Encoder::number, Decoder::number);
        schema.add(Source.class, Encoder::source, Decoder::source);
        schema.add(
                Span.class, List.of("source", "line", "column", "length"), new Codec<>(Encoder::span, Decoder::span));
        schema.add(Patch.class, Patches::write, Patches::read);
        addArrays(schema);
        schema.addFamily(Value.class, Values::write, Values::read);
        schema.addFamily(List.class, Basics::writeAll, in -> in.list(in::object));
        schema.addFamily(
                Set.class,
                Basics::writeAll,
                in -> Collections.unmodifiableSet(new LinkedHashSet<>(in.list(in::object))));
        schema.addFamily(Map.class, Basics::writeMap, Basics::readMap);
        schema.addFamily(
                Throwable.class,
                (out, thrown) -> out.object(Thrown.of(thrown)),
                in -> in.object(Thrown.class).revive());
        schema.plain(Thrown.class);
        schema.plain(Report.class);
        schema.plain(Task.class);
        schema.plain(Region.class);
        addShape(schema);
        schema.plain(Digest.class);
        schema.plain(JournalRecord.class);
    }

    /** The keys of checkpoints hash a shape, so its names and bytes stay those of the record that had ints for sides. */
    private static void addShape(Schema schema) {
        schema.formerly(Shape.class, "MatrixShape");
        schema.add(
                Shape.class,
                List.of("rows", "cols", "sparseEntries"),
                new Codec<Shape>(
                        (out, shape) -> {
                            for (long side : new long[] {shape.height(), shape.width()}) {
                                out.object(side == (int) side ? (Object) (int) side : (Object) side);
                            }
                            out.object(shape.sparseEntries());
                        },
                        in -> new Shape(
                                in.object(Number.class).longValue(),
                                in.object(Number.class).longValue(),
                                in.object(Long.class))));
    }

    private static void addArrays(Schema schema) {
        addArray(schema, byte[].class, 1, Encoder::writeBytes, Decoder::readBytes);
        addArray(schema, boolean[].class, 1, Encoder::writeBooleans, Decoder::readBooleans);
        addArray(schema, char[].class, Character.BYTES, Encoder::writeChars, Decoder::readChars);
        addArray(schema, short[].class, Short.BYTES, Encoder::writeShorts, Decoder::readShorts);
        addArray(schema, int[].class, Integer.BYTES, Encoder::writeInts, Decoder::readInts);
        addArray(schema, long[].class, Long.BYTES, Encoder::writeLongs, Decoder::readLongs);
        addArray(schema, float[].class, Float.BYTES, Encoder::writeFloats, Decoder::readFloats);
        addArray(schema, double[].class, Double.BYTES, Encoder::numbers, (in, count) -> in.numbers(count));
    }

    private interface ArrayWriter<A> {
        void write(Encoder out, A array, int from, int count);
    }

    private static <A> void addArray(
            Schema schema,
            Class<A> type,
            int bytesEach,
            ArrayWriter<A> writer,
            BiFunction<Decoder, Integer, A> reader) {
        schema.add(
                type,
                (out, array) -> {
                    int length = java.lang.reflect.Array.getLength(array);
                    out.count(length);
                    writer.write(out, array, 0, length);
                },
                in -> reader.apply(in, in.count(bytesEach)));
    }

    private static void writeAll(Encoder out, Collection<?> elements) {
        out.count(elements.size());
        elements.forEach(out::object);
    }

    private static void writeMap(Encoder out, Map<?, ?> map) {
        out.count(map.size());
        map.forEach((key, value) -> {
            out.object(key);
            out.object(value);
        });
    }

    private static Map<?, ?> readMap(Decoder in) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = in.count(2); left > 0; left--) {
            map.put(in.object(), in.object());
        }
        return Collections.unmodifiableMap(map);
    }
}
