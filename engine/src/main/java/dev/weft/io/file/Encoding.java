package dev.weft.io.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;

/** How bytes become text: as a byte-order mark says, or else as the script does. Nothing is guessed. */
public final class Encoding {
    /** What bytes that are not of the encoding read as: a code that Unicode keeps out of text. */
    public static final char MALFORMED = 0xFFFF;

    static final int LONGEST_MARK = 4;

    private Encoding() {}

    static Charset of(byte[] firstBytes, Charset unmarked) {
        String start = HexFormat.of().formatHex(firstBytes);
        if (start.equals("fffe0000") || start.equals("0000feff")) {
            return Charset.forName("UTF-32");
        }
        if (start.startsWith("fffe") || start.startsWith("feff")) {
            return UTF_16;
        }
        return start.startsWith("efbbbf") ? UTF_8 : unmarked;
    }

    public static Reader reader(InputStream bytes, Charset charset) {
        return new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(MALFORMED)));
    }
}
