package dev.weft.exec;

import dev.weft.runtime.Span;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The output of code outside any {@code parfor}, which takes effect at once. */
record DirectOutput(Consumer<String> lines) implements Output {
    @Override
    public void print(String line) {
        lines.accept(line);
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
