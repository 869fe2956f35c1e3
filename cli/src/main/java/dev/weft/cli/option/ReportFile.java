package dev.weft.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.runtime.ScriptError;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where {@code --report} writes. */
public final class ReportFile {
    private final String name;
    private final Path path;

    /** @throws ScriptError for what can be seen to be wrong now, rather than after a long run */
    ReportFile(String name, Path file) {
        this.name = name;
        this.path = file.toAbsolutePath();
        Path folder = path.getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw cannotWrite("it is a folder", "name a file, as in --report run.html");
        }
        if (name.endsWith(".dml")) {
            throw cannotWrite("that is the name of a script", "name a page, as in --report run.html");
        }
        if (!Files.isDirectory(folder)) {
            throw cannotWrite("there is no folder " + folder, "make the folder first");
        }
        if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw cannotWrite("permission denied", "choose another path");
        }
    }

    public void write(String page) {
        try (OutputStream out = new FileOutputStream(path.toFile())) {
            out.write(page.getBytes(UTF_8));
        } catch (IOException e) {
            throw cannotWrite(String.valueOf(e.getMessage()), "check the path and the free space");
        }
    }

    private ScriptError cannotWrite(String cause, String advice) {
        return new ScriptError("cannot write the report '" + name + "': " + cause, advice);
    }
}
