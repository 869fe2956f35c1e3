package dev.weft.serialization.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one class travels. It has no state, so all threads share it. */
record Codec<T>(BiConsumer<Encoder, T> writer, Function<Decoder, T> reader) {

    /** By name, so that a new constant changes nothing that is stored. */
    static <T> Codec<T> ofEnum(Class<T> type) {
        Map<String, T> constants = new HashMap<>();
        for (T constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return new Codec<>((out, constant) -> out.text(((Enum<?>) constant).name()), in -> {
            String name = in.text();
            T constant = constants.get(name);
            if (constant == null) {
                throw new WireException("this JVM's " + type.getName() + " has no constant " + name);
            }
            return constant;
        });
    }

    /** Each component carries its class, and the canonical constructor checks them all. */
    static <T> Codec<T> ofRecord(Class<T> type) {
        RecordComponent[] components = type.getRecordComponents();
        Method[] accessors = new Method[components.length];
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            accessors[i] = components[i].getAccessor();
            accessors[i].setAccessible(true);
            types[i] = components[i].getType();
        }
        Constructor<T> constructor = reflect(type, () -> type.getDeclaredConstructor(types));
        constructor.setAccessible(true);
        return new Codec<>(
                (out, record) -> {
                    for (Method accessor : accessors) {
                        out.object(reflect(type, () -> accessor.invoke(record)));
                    }
                },
                in -> {
                    @Nullable Object[] values = new Object[types.length];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = in.object();
                    }
                    return reflect(type, () -> constructor.newInstance(values));
                });
    }

    private interface Reflective<R> {
        R run() throws ReflectiveOperationException;
    }

    private static <R> R reflect(Class<?> type, Reflective<R> work) {
        try {
            return work.run();
        } catch (ReflectiveOperationException e) {
            throw new WireException(
                    "the record " + type.getName() + " refused: " + (e.getCause() != null ? e.getCause() : e), e);
        }
    }

    @SuppressWarnings("unchecked") // A schema finds it by the value's class.
    void write(Encoder out, Object value) {
        writer.accept(out, (T) value);
    }

    T read(Decoder in) {
        return reader.apply(in);
    }
}
