package dev.weft.exec.parfor.shipping;

import static java.util.Objects.requireNonNull;

import dev.weft.exec.output.Output;
import dev.weft.exec.output.Staging;
import dev.weft.io.folder.FileSet;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a loop that runs for another JVM: copies of the driver's files, in a private scratch folder. A copy
 * serves the whole entry, since an iteration reads what a file held before the loop.
 */
public final class FetchedFiles implements Output, AutoCloseable {
    private static final long MOST_KEPT_BYTES = 256L << 20;
    private static final int MOST_KEPT_COPIES = 1024;

    private static final class Copy {
        final Path folder;
        final Path path;
        long bytes;

        Copy(Path folder) {
            this.folder = folder;
            this.path = folder.resolve("data");
        }
    }

    private final DriverFiles driver;
    private final Path scratch;
    private final Map<String, Path> resolved = new ConcurrentHashMap<>();
    private final Map<Path, String> names = new ConcurrentHashMap<>();
    private final Map<Path, Copy> copies = new HashMap<>();
    private final Deque<Copy> oldestFirst = new ArrayDeque<>();

    /** A thread is done with one copy before it asks for the next. */
    private final Map<Thread, Copy> inUse = new HashMap<>();

    private long keptBytes;
    private @Nullable Path root;

    FetchedFiles(DriverFiles driver, Path scratch) {
        this.driver = driver;
        this.scratch = scratch;
    }

    @Override
    public Path toRead(String name) {
        if (!resolved.containsKey(name)) {
            fetch(name);
        }
        return requireNonNull(resolved.get(name));
    }

    @Override
    public Path toWrite(String name) {
        try {
            return remember(name, driver.checkWrite(name));
        } catch (IOException e) {
            throw unreachable(name, e);
        }
    }

    private Path remember(String name, String driverPath) {
        Path file = Path.of(driverPath);
        names.put(file, name);
        resolved.put(name, file);
        return file;
    }

    @Override
    public Path locate(Path file) {
        Copy copy = use(file);
        return (copy != null ? copy : fetch(requireNonNull(names.get(file)))).path;
    }

    private synchronized @Nullable Copy use(Path file) {
        return inUse.compute(Thread.currentThread(), (thread, earlier) -> copies.get(file));
    }

    private Copy fetch(String name) {
        try {
            Copy copy = new Copy(Files.createTempDirectory(root(), "read-"));
            keep(remember(name, driver.read(name, (kind, part, content) -> receive(copy, kind, part, content))), copy);
            return copy;
        } catch (IOException e) {
            throw unreachable(name, e);
        } catch (UncheckedIOException e) {
            throw unreachable(name, requireNonNull(e.getCause()));
        }
    }

    private static void receive(Copy copy, FileSet.Kind kind, String part, InputStream content) throws IOException {
        if (kind == FileSet.Kind.FOLDER) {
            Files.createDirectory(copy.path);
            return;
        }
        Path place = kind == FileSet.Kind.DATA
                ? copy.path
                : kind == FileSet.Kind.SIDECAR ? Staging.sidecar(copy.path) : copy.path.resolve(part);
        if (!place.normalize().startsWith(copy.folder.normalize())) {
            throw new IOException("a part's name leads out of its folder");
        }
        copy.bytes += Files.copy(content, place);
    }

    private synchronized void keep(Path file, Copy copy) {
        copies.put(file, copy);
        inUse.put(Thread.currentThread(), copy);
        oldestFirst.add(copy);
        keptBytes += copy.bytes;
        for (Iterator<Copy> kept = oldestFirst.iterator();
                kept.hasNext() && (keptBytes > MOST_KEPT_BYTES || oldestFirst.size() > MOST_KEPT_COPIES); ) {
            Copy old = kept.next();
            if (!inUse.containsValue(old)) {
                kept.remove();
                copies.values().remove(old);
                keptBytes -= old.bytes;
                delete(old.folder);
            }
        }
    }

    @Override
    public Path stagingFolder(String name, Path target) throws IOException {
        return root();
    }

    private synchronized Path root() throws IOException {
        root = root != null ? root : Files.createTempDirectory(scratch, "weft-");
        return root;
    }

    /** This is no fault of the script's, and another worker may do better. */
    private static UncheckedIOException unreachable(String name, IOException cause) {
        return new UncheckedIOException(
                "a remote worker cannot get at the driver's file " + name + ": " + cause, cause);
    }

    @Override
    public void print(String line) {
        throw new IllegalStateException("prints travel in reports");
    }

    @Override
    public void noteRead(Path file, Span site) {
        throw new IllegalStateException("reads travel in reports");
    }

    @Override
    public void publish(Staging.StagedFile file) {
        throw new IllegalStateException("files travel in reports");
    }

    @Override
    public synchronized void close() {
        if (root != null) {
            delete(root);
        }
    }

    public static void delete(Path folder) {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
