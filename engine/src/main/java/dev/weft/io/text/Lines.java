package dev.weft.io.text;

import dev.weft.io.file.Allocation;
import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The lines of a chunk. */
final class Lines {
    private final BoundedReader input;
    private final BufferedReader reader;
    private long number;

    Lines(TextChunk chunk) {
        this.input =
                new BoundedReader(chunk, Allocation.longestLine(), () -> new Place(chunk, number, 0).lineTooLong());
        this.reader = new BufferedReader(input);
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        number++;
        input.startAnother();
        return reader.readLine();
    }
}
