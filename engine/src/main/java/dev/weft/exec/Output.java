package dev.weft.exec;

import dev.weft.runtime.Span;
import java.nio.file.Path;

/** Where prints and files go: out into the world or, within a {@code parfor}, into line behind earlier iterations. */
interface Output {
    void print(String line);

    void noteRead(Path file, Span site);

    /** Where the latest content of a file lies, which is elsewhere while a write waits for its turn. */
    Path locate(Path file);

    void publish(Staging.StagedFile file);
}
