package dev.weft.io;

import dev.weft.kernel.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The open files behind a path: one file, or those of a folder in name order. */
final class Parts implements Closeable {
    private final List<InputFile> files = new ArrayList<>();

    Parts(DataPath source, Workspace workspace) throws IOException {
        source.requireReadable();
        long memoryTaken = 0;
        try {
            for (DataPath part : Files.isDirectory(source.path()) ? list(source) : List.of(source)) {
                InputFile file = new InputFile(part, workspace::poll, memoryTaken);
                files.add(file);
                memoryTaken += file.memoryTaken();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            listing.forEach(entries::add);
        }
        Collections.sort(entries);
        return entries;
    }

    static List<DataPath> list(DataPath folder) throws IOException {
        List<DataPath> parts = new ArrayList<>();
        for (Path entry : entries(folder.path())) {
            String name = entry.getFileName().toString();
            if (!name.startsWith("_") && !name.startsWith(".")) {
                if (name.endsWith(".mtd")) {
                    throw folder.error(
                            "this folder holds the sidecar " + Place.quote(name)
                                    + ", so its files are not the parts of one value",
                            "read each file by its own path, and join them with rbind");
                }
                parts.add(folder.part(entry));
            }
        }
        if (parts.isEmpty()) {
            throw folder.error(
                    "this folder holds no files to read", "give the path of a file, or of a folder of parts");
        }
        return parts;
    }

    /** The file of a format that cannot be cut into parts. */
    InputFile only(DataPath source) {
        if (files.size() > 1) {
            throw source.error(
                    "this folder holds " + files.size() + " files, where one is expected", "give the path of one file");
        }
        return first();
    }

    List<InputFile> files() {
        return files;
    }

    InputFile first() {
        return files.get(0);
    }

    Text text() throws IOException {
        List<TextChunk> chunks = new ArrayList<>();
        for (InputFile file : files) {
            chunks.add(TextChunk.of(file));
        }
        return new Text(chunks);
    }

    @Override
    public void close() throws IOException {
        for (InputFile file : files) {
            file.close();
        }
    }
}
