package dev.weft.serialization.host;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hash of each class's file, by which two JVMs tell whether they would run the same code. It loads no class. */
public final class ClassVersions {
    /** That of a class whose file the loader does not show. It matches any other. */
    private static final long UNKNOWN = 0;

    private static final String SUFFIX = ".class";

    private final Map<ClassLoader, Map<String, Long>> known = Collections.synchronizedMap(new WeakHashMap<>());

    public long of(ClassLoader loader, String name) {
        return known.computeIfAbsent(loader, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(name, unused -> {
                    byte[] file = readClass(loader, name);
                    return file == null ? UNKNOWN : Hashing.xxh3_64().hashBytesToLong(file);
                });
    }

    public boolean matches(ClassLoader loader, String name, long version) {
        long own = of(loader, name);
        return version == UNKNOWN || own == UNKNOWN || own == version;
    }

    public static String fileOf(String className) {
        return className.replace('.', '/') + SUFFIX;
    }

    static byte @Nullable [] readClass(ClassLoader loader, String name) {
        try (InputStream file = loader.getResourceAsStream(fileOf(name))) {
            return file == null ? null : file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each resource of this name. */
    static List<byte[]> readAll(ClassLoader loader, String resource) {
        List<byte[]> contents = new ArrayList<>();
        try {
            for (URL url : Collections.list(loader.getResources(resource))) {
                try (InputStream in = url.openStream()) {
                    contents.add(in.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }

    /**
     * The names of the classes in a class's jar, or in its folder under its outermost package.
     *
     * @param listed the places to leave out, to which it adds
     */
    public static List<String> neighbours(Class<?> type, Set<String> listed) {
        String own = fileOf(type.getName());
        URL url = type.getClassLoader().getResource(own);
        try {
            if (url != null && url.getProtocol().equals("file")) {
                return inFolder(url.toURI(), own, listed);
            }
            if (url != null
                    && url.openConnection() instanceof JarURLConnection jar
                    && jar.getEntryName().endsWith(own)) {
                // Such as BOOT-INF/classes/.
                String prefix =
                        jar.getEntryName().substring(0, jar.getEntryName().length() - own.length());
                return !listed.add(jar.getJarFileURL() + prefix)
                        ? List.of()
                        : classNames(jar.getJarFile().stream()
                                .map(JarEntry::getName)
                                .filter(entry -> entry.startsWith(prefix))
                                .map(entry -> entry.substring(prefix.length())));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot list the classes beside " + url, e);
        }
        return List.of();
    }

    /** A class path may name any folder, such as a home directory, so this does not walk all of it. */
    private static List<String> inFolder(URI classFile, String own, Set<String> listed) throws IOException {
        Path relative = Path.of(own);
        Path file = Path.of(classFile);
        Path root = file.resolve("../".repeat(relative.getNameCount())).normalize();
        boolean packaged = relative.getNameCount() > 1;
        Path top = packaged ? root.resolve(relative.getName(0)) : root;
        if (!listed.add(top.toString())) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(top, packaged ? Integer.MAX_VALUE : 1)) {
            return classNames(files.map(each -> root.relativize(each).toString().replace(File.separatorChar, '/')));
        }
    }

    /** No class has a hyphen in its name, unlike META-INF and module-info. */
    private static List<String> classNames(Stream<String> files) {
        return files.filter(file -> file.endsWith(SUFFIX) && !file.contains("-"))
                .map(file -> file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'))
                .toList();
    }
}
