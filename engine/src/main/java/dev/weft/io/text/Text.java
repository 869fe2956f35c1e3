package dev.weft.io.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Consecutive lines of one file or of several parts. */
public record Text(List<TextChunk> parts) {
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_CHARS = 1 << 20;

    /** What follows the first {@code lines} lines of one of the parts. */
    public Text after(TextChunk part, long lines) throws IOException {
        return from(part, part.afterLines(lines));
    }

    /** The end of one of the parts, and those that follow it. */
    public Text from(TextChunk part, TextChunk end) {
        List<TextChunk> rest = new ArrayList<>(parts.subList(parts.indexOf(part), parts.size()));
        rest.set(0, end);
        return new Text(rest);
    }

    /** What comes before the end of this text that {@link #after} gave. */
    public Text before(Text end) {
        List<TextChunk> head = new ArrayList<>(parts.subList(0, parts.size() - end.parts.size() + 1));
        head.set(head.size() - 1, head.get(head.size() - 1).before(end.parts.get(0)));
        return new Text(head);
    }

    /** Chunks small enough to share among threads. The cuts depend on the bytes alone. */
    public List<TextChunk> split() throws IOException {
        List<TextChunk> chunks = new ArrayList<>();
        for (TextChunk part : parts) {
            part.split(chunks);
        }
        return chunks;
    }

    /** The first lines that are not blank; of a very wide file, only a few. */
    public List<String> sample() throws IOException {
        List<String> sample = new ArrayList<>();
        long chars = 0;
        for (TextChunk part : parts) {
            Lines lines = new Lines(part);
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (!line.isBlank()) {
                    sample.add(line.substring(0, Math.min(line.length(), SAMPLE_CHARS / 16)));
                    chars += line.length();
                }
                if (sample.size() == SAMPLE_LINES || (sample.size() > 4 && chars > SAMPLE_CHARS)) {
                    return sample;
                }
            }
        }
        return sample;
    }
}
