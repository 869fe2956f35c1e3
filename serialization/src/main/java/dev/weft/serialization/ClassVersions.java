package dev.weft.serialization;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The hash of each class's file, by which two JVMs tell whether they would run the same code. */
final class ClassVersions extends ClassValue<Long> {
    /** That of a class whose loader does not show its file, or one of the JDK's. It matches any other. */
    private static final long UNKNOWN = 0;

    boolean matches(Class<?> type, long version) {
        return version == UNKNOWN || get(type) == UNKNOWN || get(type) == version;
    }

    @Override
    protected Long computeValue(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (loader == null || loader.equals(ClassLoader.getPlatformClassLoader())) {
            return UNKNOWN;
        }
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file == null ? UNKNOWN : Hashing.xxh3_64().hashBytesToLong(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
