package dev.weft.loop.remote;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.InputStream;

/**
 * The files of the JVM that entered a loop, by the paths that the script gives. The driver resolves each path, and
 * throws a {@link ScriptError} for one that the script may not reach. Any thread may call.
 */
public interface DriverFiles {
    /** For a loop that uses no files. */
    DriverFiles NONE = new DriverFiles() {
        @Override
        public String read(String path, Receiver receiver) {
            return checkWrite(path);
        }

        @Override
        public String checkWrite(String path) {
            throw new ScriptError("this loop cannot reach " + path, "read and write files outside it");
        }
    };

    /** What a file is to the path that was asked for. */
    enum Kind {
        DATA,
        SIDECAR,
        /** The path is a folder, whose parts follow. It has no content. */
        FOLDER,
        PART
    }

    /** Gets the files behind a path, one after another. */
    interface Receiver {
        /** @param name a part's own, without its folder; else empty */
        void file(Kind kind, String name, InputStream content) throws IOException;
    }

    /** Hands over what exists of a file or folder and its sidecar, and returns the path as the driver resolves it. */
    String read(String path, Receiver receiver) throws IOException;

    /** Returns the path as the driver resolves it. What is written travels in a report. */
    String checkWrite(String path) throws IOException;
}
