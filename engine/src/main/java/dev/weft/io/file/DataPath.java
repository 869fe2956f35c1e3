package dev.weft.io.file;

import dev.weft.runtime.Folders;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A file or a folder of parts.
 *
 * @param name as the script gave it, for messages
 * @param path where it is
 * @param folders what may be reached from it: its sidecar, its parts and whatever links among them lead to
 */
public record DataPath(String name, Path path, Folders folders) {
    public static final String GZIP = ".gz";

    public boolean isNamedGzip() {
        return name.toLowerCase(Locale.ROOT).endsWith(GZIP);
    }

    /** False if that cannot be told from its length, as for a folder or a gzip file. */
    public boolean isSmallerThan(long bytes) {
        return !isNamedGzip() && path.toFile().isFile() && path.toFile().length() < bytes;
    }

    public void requireReadable() {
        folders.requireReadable(path, name);
    }

    public void requireWritable() {
        folders.requireWritable(path, name);
    }

    /** Whether there is such an entry in a folder that may be read. Of any other, a script learns nothing. */
    public boolean isInSight() {
        Path folder = path.toAbsolutePath().getParent();
        return folder != null && folders.mayRead(folder) && Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    public DataPath sidecar() {
        String bare = name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
        return new DataPath(bare + ".mtd", path.resolveSibling(path.getFileName() + ".mtd"), folders);
    }

    public DataPath part(Path file) {
        return new DataPath(name + (name.endsWith("/") ? "" : "/") + file.getFileName(), file, folders);
    }

    public ScriptError error(String problem, String advice) {
        return new ScriptError(name + ": " + problem, advice);
    }

    public ScriptError cannot(String verb, IOException failure) {
        String advice = failure instanceof NoSuchFileException
                ? "check the spelling; a relative path starts at the working directory"
                : failure instanceof AccessDeniedException
                        ? "check the permissions of the file and its folder"
                        : failure instanceof FileAlreadyExistsException
                                ? "choose another path"
                                : "check the path and the disk";
        return new ScriptError("cannot " + verb + " " + name + ": " + Reasons.of(failure), advice);
    }
}
