package dev.weft.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.data.Region;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.Encoding;
import dev.weft.io.file.InputFile;
import dev.weft.io.file.SplitFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;

/** Whole lines of a UTF-8 file, which end in LF, CR or CRLF. Their numbers in the file are found only for a message. */
public final class TextChunk {
    static final int TARGET_BYTES = 1 << 18;

    private static final int SCAN_BYTES = 1 << 13;
    private static final ByteBuffer BYTE_ORDER_MARK =
            ByteBuffer.wrap(new byte[] {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF});

    private final InputFile file;
    private final long start;
    private final long end;

    private TextChunk(InputFile file, long start, long end) {
        this.file = file;
        this.start = start;
        this.end = end;
    }

    public static TextChunk of(InputFile file) throws IOException {
        return new TextChunk(file, file.read(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0, file.size());
    }

    /** For a stretch from within a file, which has no byte-order mark. */
    public static TextChunk whole(InputFile file) {
        return new TextChunk(file, 0, file.size());
    }

    public DataPath location() {
        return file.location();
    }

    Charset encoding() {
        return file.encoding();
    }

    public long bytes() {
        return end - start;
    }

    public ByteBuffer content() throws IOException {
        return file.read(start, Math.toIntExact(bytes()));
    }

    public SplitFile.Split asSplit(int checksum, Region cells) {
        return new SplitFile.Split(location(), start, Math.toIntExact(bytes()), checksum, cells);
    }

    /** Holds nothing that needs closing. */
    public Reader reader() {
        return Encoding.reader(file.stream(start, end), UTF_8);
    }

    /** The first characters, or all if there are fewer. */
    public String start(int length) throws IOException {
        return UTF_8.decode(file.read(start, (int) Math.min(length, bytes()))).toString();
    }

    public TextChunk afterLines(long lines) throws IOException {
        return new TextChunk(file, skipLines(start, lines), end);
    }

    public TextChunk withoutFinalLineEnds() throws IOException {
        for (long until = end; until > start; ) {
            int length = (int) Math.min(SCAN_BYTES, until - start);
            ByteBuffer window = file.read(until - length, length);
            for (int i = length - 1; i >= 0; i--, until--) {
                if (!isLineEnd(window.get(i))) {
                    return new TextChunk(file, start, until);
                }
            }
        }
        return new TextChunk(file, start, start);
    }

    void split(List<TextChunk> into) throws IOException {
        for (long from = start; from < end; ) {
            long until = end - from <= TARGET_BYTES ? end : skipLines(from + TARGET_BYTES, 1);
            into.add(new TextChunk(file, from, until));
            from = until;
        }
    }

    /** The position after so many line ends. */
    private long skipLines(long from, long lines) throws IOException {
        long left = lines;
        byte previous = 0;
        for (long at = from; at < end; ) {
            ByteBuffer window = file.read(at, (int) Math.min(SCAN_BYTES, end - at));
            for (; window.hasRemaining(); at++) {
                byte current = window.get();
                boolean secondHalf = previous == '\r' && current == '\n';
                if (left == 0 && !secondHalf) {
                    return at;
                }
                left -= isLineEnd(current) && !secondHalf ? 1 : 0;
                previous = current;
            }
        }
        return end;
    }

    /** How many lines there are, and how many of them hold no character at all. */
    public record LineCount(long all, long empty) {}

    public LineCount countLines() throws IOException {
        byte[] window = new byte[4 * SCAN_BYTES];
        InputStream bytes = file.stream(start, end);
        long all = 0;
        long empty = 0;
        byte last = '\n';
        for (int length = bytes.read(window); length > 0; length = bytes.read(window)) {
            for (int i = nextLineEnd(window, 0, length); i < length; i = nextLineEnd(window, i + 1, length)) {
                byte previous = i == 0 ? last : window[i - 1];
                if (previous != '\r' || window[i] != '\n') {
                    all++;
                    empty += isLineEnd(previous) ? 1 : 0;
                }
            }
            last = window[length - 1];
        }
        return new LineCount(isLineEnd(last) ? all : all + 1, empty);
    }

    private static int nextLineEnd(byte[] bytes, int from, int until) {
        for (int i = from; i < until; i++) {
            if (bytes[i] <= '\r' && isLineEnd(bytes[i])) {
                return i;
            }
        }
        return until;
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The number in the file of a line of this chunk. Both count from 1. */
    public long lineInFile(long line) {
        try {
            return TextChunk.of(file).before(this).countLines().all() + line;
        } catch (IOException e) {
            throw location().cannot("read", e);
        }
    }

    /** What comes before a later chunk of the same file. */
    TextChunk before(TextChunk later) {
        return new TextChunk(file, start, later.start);
    }

    /** Whether the file starts with zero bytes among its text, as unmarked UTF-16, workbooks and archives do. */
    boolean looksBinary() {
        try {
            ByteBuffer head = file.read(0, 64);
            while (head.hasRemaining()) {
                if (head.get() == 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw location().cannot("read", e);
        }
    }
}
