package dev.weft.syntax.loading;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.Folders;
import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import dev.weft.syntax.Limits;
import dev.weft.syntax.Outline;
import dev.weft.syntax.ScriptFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of one program. Each is read once, however many {@code source} statements name it, so cycles end. */
final class Imports {
    private final Path workingDirectory;
    private final Folders granted;
    private final ScriptFile main;
    private final List<ScriptFile> files = new ArrayList<>();
    private final Map<Path, ScriptFile> byRealPath = new HashMap<>();
    private final Map<ScriptFile, String> inheritedSetwd = new HashMap<>();
    private final Map<String, Integer> filesPerAlias = new HashMap<>();
    private final Map<String, String> sharedScope = new HashMap<>();
    private final Library library;
    private final Linking linking;
    private final Map<String, ScriptFile> byLibraryPath = new HashMap<>();
    private long size;
    private int importedFunctions;

    Imports(Source script, Path workingDirectory, Folders granted, Linking linking) {
        this.granted = granted;
        this.linking = linking;
        this.library = linking.library();
        this.workingDirectory = workingDirectory.toAbsolutePath().normalize();
        Path location = existing(this.workingDirectory, script.name());
        main = add(script, location, "");
        main.export("", sharedScope);
    }

    /** The script and the files imported so far, in the order in which they were first named; none of the library. */
    List<ScriptFile> files() {
        return files;
    }

    /** Of the script, its imports and the library's files that were opened. */
    List<Outline> outlines() {
        List<Outline> outlines = new ArrayList<>();
        for (ScriptFile file : files) {
            outlines.add(Outline.of(file));
        }
        for (ScriptFile file : new TreeMap<>(byLibraryPath).values()) {
            outlines.add(Outline.of(file));
        }
        return outlines;
    }

    boolean isMain(ScriptFile file) {
        return main.equals(file);
    }

    /** The names that {@code eval} takes in any file: the script's own functions, and imported ones by path. */
    Map<String, String> sharedScope() {
        return Collections.unmodifiableMap(sharedScope);
    }

    Library library() {
        return library;
    }

    boolean isPure(String name) {
        return linking.pure().test(name);
    }

    /** Whether a call of this name, if no file defines it, is one of a built-in. */
    boolean isNative(String name) {
        return library.isEmpty() || linking.builtins().test(name);
    }

    boolean isHostFunction(String name) {
        return linking.hostFunctions().contains(name);
    }

    /** The library's file with this path, or null. */
    @Nullable
    ScriptFile fromLibrary(String path) {
        ScriptFile file = byLibraryPath.get(path);
        Source source = file == null ? library.find(path) : null;
        if (source != null) {
            count(source);
            file = ScriptFile.inLibrary(source, path);
            byLibraryPath.put(path, file);
        }
        return file;
    }

    /** The file that a {@code source} statement names. {@code ownSetwd} is the importer's last {@code setwd}. */
    ScriptFile open(String path, String alias, ScriptFile importer, @Nullable String ownSetwd, Span span) {
        try {
            LocalPaths.require(path);
            LocalPaths.require(ownSetwd == null ? "" : ownSetwd);
            String setwd = ownSetwd == null ? inheritedSetwd.get(importer) : ownSetwd;
            Bundle bundle = linking.bundle();
            Set<Path> folders = bundle == null ? folders(ownSetwd, importer) : Set.of();
            Path location = locate(path, folders);
            Source bundled = bundle == null ? null : bundle.imported(importer.source(), alias);
            ScriptFile file = bundled != null
                    ? openBundled(bundled, alias)
                    : location == null ? openInLibrary(path, importer, folders) : openOwn(location, alias, setwd);
            export(file, path, setwd);
            return file;
        } catch (ScriptError e) {
            throw e.at(span);
        }
    }

    private ScriptFile openOwn(Path location, String alias, @Nullable String setwd) {
        ScriptFile file = byRealPath.get(realPath(location));
        if (file == null) {
            Path shown = location.startsWith(workingDirectory) ? workingDirectory.relativize(location) : location;
            file = add(ProgramLoader.readSource(location, shown.toString()), location, keyPrefix(alias));
            if (setwd != null) {
                inheritedSetwd.put(file, setwd);
            }
        }
        return file;
    }

    private ScriptFile openBundled(Source source, String alias) {
        for (ScriptFile file : files) {
            if (file.source().name().equals(source.name())) {
                return file;
            }
        }
        return add(source, null, keyPrefix(alias));
    }

    private String keyPrefix(String alias) {
        int namesakes = filesPerAlias.merge(alias, 1, Integer::sum);
        return alias + (namesakes == 1 ? "" : "#" + namesakes) + "::";
    }

    private ScriptFile openInLibrary(String path, ScriptFile importer, Set<Path> tried) {
        String found = library.locate(path, importer.libraryPath());
        if (found != null) {
            return requireNonNull(fromLibrary(found));
        }
        StringJoiner places = new StringJoiner(" and in ");
        for (Path folder : tried) {
            if (granted.mayRead(resolve(folder, path))) {
                places.add(folder.toString());
            }
        }
        if (places.length() == 0 && !tried.isEmpty()) {
            throw Folders.refusal("read", path);
        }
        throw new ScriptError(
                "there is no file " + path + " to import",
                "check the path; Weft looked in "
                        + (library.isEmpty()
                                ? places + ". For one of SystemDS's own files, " + Library.HOW_TO_NAME
                                : places.add("the library")));
    }

    private void count(Source source) {
        size += source.text().length();
        if (size > Limits.SIZE) {
            throw Limits.tooLarge(source.name());
        }
    }

    private ScriptFile add(Source source, @Nullable Path location, String keyPrefix) {
        count(source);
        Path folder = location == null ? workingDirectory : requireNonNull(location.getParent());
        ScriptFile file = new ScriptFile(source, folder, keyPrefix);
        files.add(file);
        if (location != null) {
            byRealPath.put(realPath(location), file);
        }
        return file;
    }

    private void export(ScriptFile file, String path, @Nullable String setwd) {
        importedFunctions += file.functionCount();
        if (importedFunctions > Limits.IMPORTED_FUNCTIONS) {
            throw new ScriptError(
                    "the imports bring in more functions than the limit of " + Limits.IMPORTED_FUNCTIONS,
                    "import each file once");
        }
        file.export(path + "::", sharedScope);
        file.export("./" + path + "::", sharedScope);
        if (setwd != null) {
            file.export(setwd + "/" + path + "::", sharedScope);
        }
    }

    /**
     * Where to look before the library, whose files import only each other. As in SystemDS, the working directory comes before a {@code setwd} of a file further up.
     */
    private Set<Path> folders(@Nullable String ownSetwd, ScriptFile importer) {
        Set<Path> folders = new LinkedHashSet<>();
        if (importer.libraryPath() != null) {
            return folders;
        }
        folders.add(resolve(workingDirectory, ownSetwd == null ? "" : ownSetwd));
        folders.add(workingDirectory);
        folders.add(resolve(workingDirectory, inheritedSetwd.getOrDefault(importer, "")));
        folders.add(importer.folder());
        return folders;
    }

    private @Nullable Path locate(String path, Set<Path> folders) {
        for (Path folder : folders) {
            Path location = granted.mayRead(resolve(folder, path)) ? existing(folder, path) : null;
            if (location != null) {
                return location;
            }
        }
        return null;
    }

    private static @Nullable Path existing(Path folder, String path) {
        Path location = resolve(folder, path);
        return Files.isRegularFile(location) ? location : null;
    }

    /** A text that is no path on this system names nothing in the folder. */
    private static Path resolve(Path folder, String path) {
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            return folder;
        }
    }

    private static Path realPath(Path location) {
        try {
            return location.toRealPath();
        } catch (IOException e) {
            throw ProgramLoader.unreadable(location.toString(), e);
        }
    }
}
