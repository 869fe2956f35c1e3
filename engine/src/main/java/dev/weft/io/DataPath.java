package dev.weft.io;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A file or a folder of parts.
 *
 * @param name as the script gave it, for messages
 * @param path where it is
 */
public record DataPath(String name, Path path) {
    DataPath sidecar() {
        String bare = name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
        return new DataPath(bare + ".mtd", path.resolveSibling(path.getFileName() + ".mtd"));
    }

    DataPath part(Path file) {
        return new DataPath(name + (name.endsWith("/") ? "" : "/") + file.getFileName(), file);
    }

    ScriptError error(String problem, String advice) {
        return new ScriptError(name + ": " + problem, advice);
    }

    ScriptError cannot(String verb, IOException failure) {
        String start = "cannot " + verb + " " + name + ": ";
        if (failure instanceof NoSuchFileException) {
            return new ScriptError(
                    start + "no such file or folder",
                    "check the spelling; a relative path starts at the working directory");
        }
        if (failure instanceof AccessDeniedException) {
            return new ScriptError(start + "permission denied", "check the permissions of the file and its folder");
        }
        if (failure instanceof FileAlreadyExistsException) {
            return new ScriptError(start + "a file stands where a folder is needed", "choose another path");
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return new ScriptError(start + (reason == null ? failure : reason), "check the path and the disk");
    }
}
