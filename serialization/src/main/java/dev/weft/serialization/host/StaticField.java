package dev.weft.serialization.host;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A static field of the application's, by name. */
public record StaticField(String owner, String name) {
    public static StaticField of(Field field) {
        return new StaticField(field.getDeclaringClass().getName(), field.getName());
    }

    /** Initialises its class. Null also if that fails or is closed to Weft, which the body is left to find out. */
    public static @Nullable Object read(Field field) {
        try {
            return field.trySetAccessible() ? field.get(null) : null;
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    /** The text of its value in this JVM, or null if that does not have the field. */
    public @Nullable String valueIn(HostClasses classes) {
        Class<?> type = classes.lookUp(owner);
        try {
            return type == null ? null : String.valueOf(read(type.getDeclaredField(name)));
        } catch (NoSuchFieldException | LinkageError absent) {
            return null;
        }
    }
}
