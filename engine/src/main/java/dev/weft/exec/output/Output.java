package dev.weft.exec.output;

import dev.weft.data.Value;
import dev.weft.runtime.Span;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where prints and files go: out into the world or, within a {@code parfor}, into line behind earlier iterations. */
public interface Output {
    void print(String line);

    /** The file that the script means by a name, if it may read that. */
    Path toRead(String name);

    Path toWrite(String name);

    /** Where to hold what is written to a file until its turn comes. */
    Path stagingFolder(String name, Path target) throws IOException;

    void noteRead(Path file, Span site);

    /** Hears of a file that was written in place, outside any {@code parfor}. */
    default void noteWritten(Path file) {}

    /** Where the latest content of a file lies, which is elsewhere while a write waits for its turn. */
    Path locate(Path file);

    void publish(Staging.StagedFile file);

    /** The trace of a value, or null unless the run is traced. */
    default @Nullable String lineage(Value value) {
        return null;
    }
}
