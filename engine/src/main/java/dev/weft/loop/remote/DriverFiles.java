package dev.weft.loop.remote;

import dev.weft.io.folder.FileSet;
import dev.weft.runtime.ScriptError;
import java.io.IOException;

/**
 * The files of the JVM that entered a loop, by the paths that the script gives. The driver resolves each path, and
 * throws a {@link ScriptError} for one that the script may not reach. Any thread may call.
 */
public interface DriverFiles {
    /** For a loop that uses no files. */
    DriverFiles NONE = new DriverFiles() {
        @Override
        public String read(String path, FileSet.Receiver receiver) {
            return checkWrite(path);
        }

        @Override
        public String checkWrite(String path) {
            throw new ScriptError("this loop cannot reach " + path, "read and write files outside it");
        }
    };

    /** Hands over what exists of a file or folder and its sidecar, and returns the path as the driver resolves it. */
    String read(String path, FileSet.Receiver receiver) throws IOException;

    /** Returns the path as the driver resolves it. What is written travels in a report. */
    String checkWrite(String path) throws IOException;
}
