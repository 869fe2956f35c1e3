package dev.weft.serialization.host;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one of the JDK's objects, whose fields are closed to reflection, as it would write that for Java
 * serialisation. The bytes are never sent or read.
 *
 * @param held the objects that it refers to, for which the bytes have only numbers
 * @param classes those that it names, its own first
 */
@SuppressWarnings("ArrayRecordComponent")
record SerialForm(byte[] bytes, List<Object> held, List<Class<?>> classes) {
    /** Null if it has none. */
    static @Nullable SerialForm of(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Object> met = new ArrayList<>();
        List<Class<?>> classes = new ArrayList<>();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object next) {
                met.add(next);
                return met.size() == 1 ? next : String.valueOf(met.size());
            }

            @Override
            protected void annotateClass(Class<?> type) {
                classes.add(type);
            }
        }) {
            out.writeObject(value);
        } catch (IOException notSerializable) {
            return null;
        }
        return new SerialForm(bytes.toByteArray(), met.subList(1, met.size()), classes);
    }
}
