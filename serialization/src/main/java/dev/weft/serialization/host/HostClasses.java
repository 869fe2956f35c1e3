package dev.weft.serialization.host;

import dev.weft.runtime.ScriptError;
import dev.weft.serialization.codec.RemoteFailure;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a host's classes by name, without initialising them.
 *
 * @param isCallers whether this is the JVM that started the loop
 * @param place where that is, for messages
 */
public record HostClasses(List<ClassLoader> loaders, boolean isCallers, String place, String remedy) {
    public static HostClasses ofWorker(ClassLoader loader) {
        return new HostClasses(
                List.of(loader),
                false,
                "a remote worker",
                "restart every node with the jars that the application runs from, by `weft node --jars` or Spark's `--jars`");
    }

    public static HostClasses ofCaller(List<ClassLoader> loaders) {
        return new HostClasses(
                loaders,
                true,
                "the caller's JVM",
                "run the same jars everywhere, and give a checkpoint a new version when its results' classes change");
    }

    public static boolean isJdks(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    Class<?> find(String name) {
        Class<?> type = lookUp(name);
        if (type == null) {
            throw missing(name);
        }
        return type;
    }

    Class<?> find(HostGraph.Named named) {
        Class<?> type = find(named.name());
        if (!HostGraph.Named.of(type).equals(named)) {
            throw otherVersion(named.name());
        }
        return type;
    }

    @Nullable
    Class<?> lookUp(String name) {
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException ignored) {
                // The next may have it.
            }
        }
        return null;
    }

    public ScriptError missing(String name) {
        return error("does not have the class " + name, remedy);
    }

    public ScriptError otherVersion(String name) {
        return error("has another version of the class " + name, remedy);
    }

    /** The problem is said of this JVM. */
    public ScriptError error(String problem, String advice) {
        return new ScriptError(place + " " + problem, advice)
                .ofKind(isCallers ? ScriptError.Kind.GENERAL : ScriptError.Kind.WORKER_SETUP);
    }

    /** Gives an exception from another JVM its own class back, if a public constructor can give it its message. */
    public Throwable restore(Throwable thrown) {
        if (!(thrown instanceof RemoteFailure remote)) {
            return thrown;
        }
        Throwable cause = remote.getCause() == null ? null : restore(remote.getCause());
        Throwable restored = construct(remote, cause);
        restored.setStackTrace(remote.getStackTrace());
        return restored;
    }

    private Throwable construct(RemoteFailure remote, @Nullable Throwable cause) {
        String message = remote.getMessage();
        Class<?> type = lookUp(remote.className());
        for (var constructor : type != null && Throwable.class.isAssignableFrom(type)
                ? type.getConstructors()
                : new java.lang.reflect.Constructor<?>[0]) {
            Class<?>[] takes = constructor.getParameterTypes();
            boolean fits = takes.length <= 2
                    && (takes.length < 1 || takes[0].isAssignableFrom(String.class))
                    && (takes.length < 2 || Throwable.class.isAssignableFrom(takes[1]));
            try {
                if (fits && constructor.trySetAccessible()) {
                    Throwable made = (Throwable) constructor.newInstance(
                            Arrays.copyOf(new @Nullable Object[] {message, cause}, takes.length));
                    if (Objects.equals(made.getMessage(), message)) {
                        return Objects.equals(made.getCause(), cause) ? made : made.initCause(cause);
                    }
                }
            } catch (ReflectiveOperationException | IllegalArgumentException | IllegalStateException ignored) {
                // Another constructor may do.
            }
        }
        return new RemoteFailure(remote.className(), message, cause);
    }
}
