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

    /** What a file is to the path that was asked for. */
    public enum Kind {
        DATA,
        SIDECAR,
        /** The path is a folder, whose parts follow. It has no content. */
        FOLDER,
        PART
    }

    /** Gets the files behind a path, one after another. It need not close them. */
    public interface Receiver {
        /** @param name a part's own, without its folder; else empty */
        void file(Kind kind, String name, InputStream content) throws IOException;
    }

    /** @throws ScriptError as {@code read} would if one cannot be opened, unless it is only that the path is missing */
    public static void visit(DataPath source, Receiver receiver) throws IOException {
        source.requireReadable();
        if (Files.isDirectory(source.path())) {
            receiver.file(Kind.FOLDER, "", InputStream.nullInputStream());
            for (DataPath part : parts(source)) {
                try (InputStream content = open(part)) {
                    receiver.file(Kind.PART, part.path().getFileName().toString(), content);
                }
            }
        } else if (!Files.notExists(source.path())) {
            try (InputStream content = open(source)) {
                receiver.file(Kind.DATA, "", content);
            }
        } else {
            return;
        }
        if (source.sidecar().isInSight()) {
            try (InputStream content = open(source.sidecar())) {
                receiver.file(Kind.SIDECAR, "", content);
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
