package dev.weft.exec.output;

import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The output of code outside any {@code parfor}, which takes effect at once. */
public record DirectOutput(Consumer<String> lines, Path workingDirectory, Folders folders) implements Output {
    @Override
    public void print(String line) {
        lines.accept(line);
    }

    @Override
    public Path toRead(String name) {
        Path file = resolve(name);
        folders.requireReadable(file, name);
        return file;
    }

    @Override
    public Path toWrite(String name) {
        Path file = resolve(name);
        folders.requireWritable(file, name);
        return file;
    }

    public Path resolve(String name) {
        try {
            return workingDirectory.resolve(name).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new ScriptError(
                    "\"" + name + "\" is not a valid path: " + e.getReason(), "check how it is put together");
        }
    }

    /** The nearest folder that exists: the move is then atomic, and a loop that fails leaves no new folder. */
    @Override
    public Path stagingFolder(String name, Path target) {
        Path near = target.getParent();
        while (near != null && !Files.isDirectory(near)) {
            near = near.getParent();
        }
        if (near == null) {
            throw new ScriptError("cannot write to " + name, "give the path of a file");
        }
        return near;
    }

    @Override
    public void noteRead(Path file, Span site) {}

    @Override
    public Path locate(Path file) {
        return file;
    }

    @Override
    public void publish(Staging.StagedFile file) {
        file.moveIntoPlace();
    }
}
