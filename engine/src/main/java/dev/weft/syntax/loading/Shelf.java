package dev.weft.syntax.loading;

import dev.weft.program.LibraryNames;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** One jar or folder of a {@link Library}. */
record Shelf(Path place, @Nullable ZipFile jar) {
    /** Where an installation of SystemDS may keep its jar. */
    private static final List<String> JAR_FOLDERS = List.of("", "lib", "target");

    private static final String ADVICE = "name a SystemDS jar, a SystemDS folder or a folder of .dml files";

    static Shelf open(Path place) {
        if (!Files.exists(place)) {
            throw new ScriptError("there is no library " + place, ADVICE);
        }
        try {
            Path jar = Files.isDirectory(place) ? jarIn(place) : place;
            return jar == null ? new Shelf(place, null) : new Shelf(jar, new ZipFile(jar.toFile()));
        } catch (IOException e) {
            throw new ScriptError("cannot open the library " + place + ": " + e.getMessage(), ADVICE);
        }
    }

    /** The jar of an installation that has no scripts of its own. */
    private static @Nullable Path jarIn(Path folder) {
        if (Files.isDirectory(folder.resolve(Library.SCRIPTS + LibraryNames.FOLDER))) {
            return null;
        }
        for (String inner : JAR_FOLDERS) {
            for (String name : new TreeSet<>(list(folder.resolve(inner)))) {
                if (name.toLowerCase(Locale.ROOT).matches("systemds(-[0-9.]+(-snapshot)?)?\\.jar")) {
                    return folder.resolve(inner).resolve(name);
                }
            }
        }
        return null;
    }

    /** The file with a path such as {@code builtin/lm.dml} or {@code nn/util.dml}, or null. */
    @Nullable
    Source find(String path) {
        for (String candidate : spellings(path)) {
            String shown = jar == null
                    ? place.resolve(candidate).normalize().toString()
                    : place.getFileName() + "!/" + candidate;
            try (InputStream in = open(candidate)) {
                if (in != null) {
                    return ProgramLoader.readSource(in, shown);
                }
            } catch (IOException e) {
                throw ProgramLoader.unreadable(shown, e);
            }
        }
        return null;
    }

    /** The place may be the root of an installation, its {@code scripts}, or the folder of the functions itself. */
    private List<String> spellings(String path) {
        List<String> spellings = new ArrayList<>(List.of(Library.SCRIPTS + path, path));
        if (path.startsWith(LibraryNames.FOLDER)) {
            spellings.add(path.substring(LibraryNames.FOLDER.length()));
        } else if (place.endsWith(Library.SCRIPTS + LibraryNames.FOLDER)) {
            spellings.add("../" + path);
        }
        return spellings;
    }

    private @Nullable InputStream open(String path) throws IOException {
        if (jar == null) {
            Path file = place.resolve(path);
            return Files.isRegularFile(file) ? Files.newInputStream(file) : null;
        }
        ZipEntry entry = jar.getEntry(path);
        return entry == null ? null : jar.getInputStream(entry);
    }

    void addFunctionNames(Set<String> names) {
        List<String> folders = spellings(LibraryNames.FOLDER);
        List<String> files = new ArrayList<>();
        if (jar == null) {
            for (String folder : folders) {
                files.addAll(list(place.resolve(folder)));
            }
        } else {
            for (Enumeration<? extends ZipEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
                String path = entries.nextElement().getName();
                if (path.endsWith(LibraryNames.EXTENSION)
                        && folders.contains(path.substring(0, path.lastIndexOf('/') + 1))) {
                    files.add(path);
                }
            }
        }
        for (String file : files) {
            if (file.endsWith(LibraryNames.EXTENSION)) {
                names.add(LibraryNames.stem(file));
            }
        }
    }

    private static List<String> list(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : List.of(names);
    }

    void close() {
        try {
            if (jar != null) {
                jar.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
