package dev.weft.lineage;

import java.util.HexFormat;

/** Keeps users' text from being taken for part of a trace, or for a terminal's control codes. */
public final class Quoting {
    private Quoting() {}

    /** As a JSON string. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int point : text.codePoints().toArray()) {
            if (point == '"' || point == '\\') {
                quoted.append('\\').append((char) point);
            } else if (isVisible(point)) {
                quoted.appendCodePoint(point);
            } else {
                for (char unit : Character.toChars(point)) {
                    quoted.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
        }
        return quoted.append('"').toString();
    }

    /** Whether a line of a script can stand as it is. */
    static boolean isPlain(String line) {
        return line.codePoints().allMatch(point -> point == '\t' || isVisible(point));
    }

    private static boolean isVisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SURROGATE -> false;
            default -> true;
        };
    }
}
