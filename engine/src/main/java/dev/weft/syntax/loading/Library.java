package dev.weft.syntax.loading;

import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.runtime.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The DML files that a script may use without having them: functions such as {@code lm}, and what {@code source}
 * finds nowhere else. Nothing is opened until a file is asked for. It serves one thread.
 *
 * <p>A file's path is relative to SystemDS's {@code scripts} folder, as in {@code builtin/lm.dml}.
 */
public final class Library implements AutoCloseable {
    /** For the advice of an error. */
    public static final String HOW_TO_NAME = "name its jar or folder with --library PATH or $SYSTEMDS_ROOT";

    static final String SCRIPTS = "scripts/";

    private static final String ROOT_VARIABLE = "SYSTEMDS_ROOT";

    private final List<Path> places;
    private final List<Shelf> shelves = new ArrayList<>();
    private final Map<String, Source> read;

    private Library(List<Path> places, Map<String, Source> read) {
        this.places = places;
        this.read = read;
    }

    /** Jars and folders, of which the first that has a file supplies it. */
    public static Library at(List<Path> places) {
        return new Library(List.copyOf(places), new HashMap<>());
    }

    /** The files that a program carries: see {@link Program#library}. */
    public static Library of(Map<String, Source> files) {
        return new Library(List.of(), new HashMap<>(files));
    }

    /** The places that a user has named or, if there are none, the one in {@code $SYSTEMDS_ROOT}. */
    public static List<Path> orInstalled(List<Path> named) {
        String root = System.getenv(ROOT_VARIABLE);
        if (!named.isEmpty() || root == null || root.isEmpty()) {
            return named;
        }
        // A stale variable must not fail a script that only might need the library.
        Path installed = Path.of(root).toAbsolutePath();
        return Files.exists(installed) ? List.of(installed) : named;
    }

    public boolean isEmpty() {
        return places.isEmpty() && read.isEmpty();
    }

    /** The functions that can be called by their plain names. */
    public Set<String> functionNames() {
        Set<String> names = new TreeSet<>();
        for (Shelf shelf : shelves()) {
            shelf.addFunctionNames(names);
        }
        for (String path : read.keySet()) {
            if (path.equals(LibraryNames.fileFor(LibraryNames.stem(path)))) {
                names.add(LibraryNames.stem(path));
            }
        }
        return names;
    }

    @Nullable
    Source find(String path) {
        Source source = read.get(path);
        if (source != null || !path.equals(normalise(path))) {
            return source;
        }
        for (Shelf shelf : shelves()) {
            source = shelf.find(path);
            if (source != null) {
                read.put(path, source);
                return source;
            }
        }
        return null;
    }

    /**
     * The path of the file that a {@code source} statement names, or null.
     *
     * @param importer the path of the importing file, if that is in the library too
     */
    @Nullable
    String locate(String written, @Nullable String importer) {
        String path = normalise(written);
        if (path != null && find(path) != null) {
            return path;
        }
        path = importer == null ? null : normalise(importer.substring(0, importer.lastIndexOf('/') + 1) + written);
        return path != null && find(path) != null ? path : null;
    }

    /** Null for all but a script within the library, so that a path cannot lead out of it. */
    private static @Nullable String normalise(String path) {
        if (path.startsWith("/") || !path.endsWith(LibraryNames.EXTENSION)) {
            return null;
        }
        Deque<String> parts = new ArrayDeque<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..") ? parts.pollLast() == null : !isPortable(part)) {
                return null;
            }
            if (!part.isEmpty() && !part.equals(".") && !part.equals("..")) {
                parts.add(part);
            }
        }
        String normal = String.join("/", parts);
        return normal.startsWith(SCRIPTS) ? normal.substring(SCRIPTS.length()) : normal;
    }

    /** Whether a name means no more than a file or folder on every system. */
    private static boolean isPortable(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) < ' ' || "\\:*?\"<>|".indexOf(name.charAt(i)) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** The text of every function and of all that was or may be imported. None of it is parsed. */
    public Map<String, Source> snapshot() {
        Deque<String> unscanned = new ArrayDeque<>(read.keySet());
        for (String function : functionNames()) {
            unscanned.add(LibraryNames.fileFor(function));
        }
        Pattern imports = Pattern.compile("source\\s*\\(\\s*[\"']([^\"']+)");
        Set<String> scanned = new HashSet<>();
        while (!unscanned.isEmpty()) {
            String path = unscanned.remove();
            Source source = scanned.add(path) ? find(path) : null;
            if (source != null && source.text().contains("source")) {
                for (Matcher found = imports.matcher(source.text()); found.find(); ) {
                    String imported = locate(found.group(1), path);
                    if (imported != null) {
                        unscanned.add(imported);
                    }
                }
            }
        }
        return Map.copyOf(read);
    }

    private List<Shelf> shelves() {
        while (shelves.size() < places.size()) {
            shelves.add(Shelf.open(places.get(shelves.size())));
        }
        return shelves;
    }

    @Override
    public void close() {
        for (Shelf shelf : shelves) {
            shelf.close();
        }
    }
}
