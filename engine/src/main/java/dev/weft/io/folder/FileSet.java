package dev.weft.io.folder;

import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;

/** The files that {@code read} would open for a path, so that they can be copied or hashed instead. */
public final class FileSet {
    private FileSet() {}

    /** Gets a file's content, which it need not close. */
    public interface Visitor {
        void data(InputStream content) throws IOException;

        /** The path is a folder. Its parts follow. */
        void folder() throws IOException;

        void part(String name, InputStream content) throws IOException;

        void sidecar(InputStream content) throws IOException;
    }

    /** @throws ScriptError as {@code read} would if one cannot be opened, unless it is only that the path is missing */
    public static void visit(DataPath source, Visitor visitor) throws IOException {
        source.requireReadable();
        if (Files.isDirectory(source.path())) {
            visitor.folder();
            for (DataPath part : parts(source)) {
                try (InputStream content = open(part)) {
                    visitor.part(part.path().getFileName().toString(), content);
                }
            }
        } else if (!Files.notExists(source.path())) {
            try (InputStream content = open(source)) {
                visitor.data(content);
            }
        } else {
            return;
        }
        if (source.sidecar().isInSight()) {
            try (InputStream content = open(source.sidecar())) {
                visitor.sidecar(content);
            }
        }
    }

    private static List<DataPath> parts(DataPath folder) {
        try {
            return Parts.list(folder);
        } catch (IOException e) {
            throw folder.cannot("read", e);
        }
    }

    private static InputStream open(DataPath file) {
        try {
            InputFile.requireRegular(file);
            return Files.newInputStream(file.path());
        } catch (IOException e) {
            throw file.cannot("read", e);
        }
    }
}
