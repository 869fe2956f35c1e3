package dev.weft.serialization.codec;

import dev.weft.io.folder.FileSet;
import dev.weft.loop.remote.DriverFiles;
import dev.weft.loop.task.Task;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the journal holds, each as a message in {@link Framing}. */
public sealed interface JournalRecord {
    /** The last one counts. */
    record Seed(long seed) implements JournalRecord {}

    /**
     * A finished task. One more message follows for each of its outputs, with the list of its parts.
     *
     * @param entry the loop's name, and which time it was being entered
     * @param key the hash of all that the loop reads, but for files
     * @param written the hash of each file's data
     */
    record Finished(
            String entry,
            Digest key,
            Task task,
            List<Integer> outputs,
            Map<String, FileState> read,
            Map<String, Digest> written)
            implements JournalRecord {}

    /** The hashes of a file or of a folder's parts, and of its sidecar. */
    record FileState(Digest data, Digest sidecar) {
        /** Matches no file. */
        public static final FileState UNREADABLE = new FileState(new Digest(0, 0), new Digest(0, 0));

        /** Null if the file cannot be read. */
        public static @Nullable FileState of(String path, DriverFiles files) {
            Digester data = new Digester();
            Digester sidecar = new Digester();
            try {
                files.read(path, (kind, name, content) -> {
                    long length = content.transferTo(kind == FileSet.Kind.SIDECAR ? sidecar : data);
                    if (kind == FileSet.Kind.PART) {
                        data.write(("/" + name + "/" + length).getBytes(StandardCharsets.UTF_8));
                    }
                });
            } catch (IOException | ScriptError e) {
                return null;
            }
            return new FileState(data.digest(), sidecar.digest());
        }
    }
}
