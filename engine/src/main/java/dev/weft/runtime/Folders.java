package dev.weft.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folders that a script may reach. A path counts as where it really leads, after every link. */
public final class Folders {
    /** For a script that its user runs. */
    public static final Folders ALL = new Folders(null, List.of());

    public static final Folders NONE = new Folders(List.of(), List.of());

    /** Null if there is no limit. */
    private final @Nullable List<Path> readable;

    private final List<Path> writable;

    private Folders(@Nullable List<Path> readable, List<Path> writable) {
        this.readable = readable;
        this.writable = writable;
    }

    /**
     * These folders and all below them. What may be written may also be read.
     *
     * @throws IllegalArgumentException if one is not a folder
     */
    public static Folders of(Collection<Path> readable, Collection<Path> writable) {
        List<Path> writableRoots = roots(writable);
        List<Path> readableRoots = roots(readable);
        readableRoots.addAll(writableRoots);
        return new Folders(List.copyOf(readableRoots), List.copyOf(writableRoots));
    }

    private static List<Path> roots(Collection<Path> folders) {
        List<Path> roots = new ArrayList<>();
        for (Path folder : folders) {
            Path real = destination(folder);
            if (real == null || !Files.isDirectory(real)) {
                throw new IllegalArgumentException("cannot grant " + folder + ", which is not a folder");
            }
            roots.add(real);
        }
        return roots;
    }

    public boolean mayRead(Path file) {
        return readable == null || isWithin(file, readable);
    }

    /** A file is written by renaming another in its folder, so that folder must be granted too. */
    public boolean mayWrite(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        return readable == null || (folder != null && isWithin(folder, writable) && isWithin(file, writable));
    }

    /** The refusal is the same whether or not the file exists. */
    public void requireReadable(Path file, String shownName) {
        if (!mayRead(file)) {
            throw refusal("read", shownName);
        }
    }

    public void requireWritable(Path file, String shownName) {
        if (!mayWrite(file)) {
            throw refusal("write", shownName);
        }
    }

    public static ScriptError refusal(String verb, String shownName) {
        return new ScriptError(
                "this script may not " + verb + " " + shownName + ", which is outside the folders granted to it",
                "use a path within a folder that the host lets scripts " + verb + ", or have the host grant this one");
    }

    private static boolean isWithin(Path file, List<Path> roots) {
        Path real = roots.isEmpty() ? null : destination(file);
        return real != null && roots.stream().anyMatch(real::startsWith);
    }

    /** Where a path leads, whether or not its last parts exist yet; null if that cannot be told, as for a broken link. */
    private static @Nullable Path destination(Path path) {
        Path absolute = path.toAbsolutePath();
        Path existing = absolute;
        while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            if (existing.endsWith("..")) {
                return null;
            }
            existing = existing.getParent();
        }
        try {
            return existing == null ? null : existing.toRealPath().resolve(existing.relativize(absolute));
        } catch (IOException e) {
            return null;
        }
    }
}
