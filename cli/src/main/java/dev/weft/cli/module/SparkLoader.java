package dev.weft.cli.module;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives Spark its own versions of the libraries that Weft has too. Its processes exchange Scala's objects in Java's serial
 * form, which differs even between patch releases of Scala. Weft and Pekko keep theirs, in the parent.
 */
final class SparkLoader extends URLClassLoader {
    /** What passes between the bridge and the rest of Weft; and SLF4J, through which the command keeps libraries quiet. */
    private static final List<String> SHARED =
            List.of("dev.weft.", "com.typesafe.config.", "org.apache.pekko.", "org.slf4j.");

    /** Some of Spark's jars hold old copies of classes in these packages. */
    private static final Set<String> JDK = ModuleLayer.boot().modules().stream()
            .flatMap(module -> module.getPackages().stream())
            .collect(Collectors.toUnmodifiableSet());

    static {
        registerAsParallelCapable();
    }

    SparkLoader(URL[] classPath, ClassLoader weft) {
        super("spark", classPath, weft);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            return isSparks(name) ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    private boolean isSparks(String name) {
        String file = name.replace('.', '/') + ".class";
        return SHARED.stream().noneMatch(name::startsWith)
                && findResource(file) != null
                && !JDK.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
    }

    /** Scala reads its version from one. */
    @Override
    public @Nullable URL getResource(String name) {
        URL sparks = findResource(name);
        return sparks != null ? sparks : super.getResource(name);
    }
}
