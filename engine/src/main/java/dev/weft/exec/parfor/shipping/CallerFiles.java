package dev.weft.exec.parfor.shipping;

import dev.weft.exec.output.Output;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.FileSet;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.nio.file.Path;

/** The files that a loop's caller can see, for workers elsewhere. It applies the checks that a local read would. */
record CallerFiles(Output caller, Folders folders) implements DriverFiles {
    @Override
    public String read(String path, FileSet.Receiver receiver) throws IOException {
        Path file = caller.toRead(path);
        FileSet.visit(new DataPath(path, caller.locate(file), folders), receiver);
        return file.toString();
    }

    @Override
    public String checkWrite(String path) {
        return caller.toWrite(path).toString();
    }
}
