package dev.weft.io.text;

import dev.weft.io.file.Allocation;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The lines of a chunk. One that is too long is refused before it fills the heap. */
final class Lines {
    private final BufferedReader reader;
    private long number;
    private long charsRead;

    Lines(TextChunk chunk) {
        int limit = Allocation.longestLine();
        this.reader = new BufferedReader(new FilterReader(chunk.reader()) {
            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                if (charsRead > limit) {
                    throw new Place(chunk, number, 0).lineTooLong();
                }
                charsRead += length;
                return super.read(into, offset, length);
            }
        });
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        number++;
        charsRead = 0;
        return reader.readLine();
    }
}
