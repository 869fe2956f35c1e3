package dev.weft.exec.parfor.shipping;

import dev.weft.exec.output.Output;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.FileSet;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The files that a loop's caller can see, for workers elsewhere. It applies the checks that a local read would. */
record CallerFiles(Output caller, Folders folders) implements DriverFiles {
    @Override
    public String read(String path, Receiver receiver) throws IOException {
        Path file = caller.toRead(path);
        FileSet.visit(new DataPath(path, caller.locate(file), folders), new FileSet.Visitor() {
            @Override
            public void data(InputStream content) throws IOException {
                receiver.file(Kind.DATA, "", content);
            }

            @Override
            public void folder() throws IOException {
                receiver.file(Kind.FOLDER, "", InputStream.nullInputStream());
            }

            @Override
            public void part(String name, InputStream content) throws IOException {
                receiver.file(Kind.PART, name, content);
            }

            @Override
            public void sidecar(InputStream content) throws IOException {
                receiver.file(Kind.SIDECAR, "", content);
            }
        });
        return file.toString();
    }

    @Override
    public String checkWrite(String path) {
        return caller.toWrite(path).toString();
    }
}
