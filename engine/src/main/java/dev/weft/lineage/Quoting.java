package dev.weft.lineage;

import java.util.HexFormat;

/** Keeps users' text from being taken for part of a trace, or for a terminal's control codes. */
public final class Quoting {
    private Quoting() {}

    /** As a JSON string. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int point = text.codePointAt(i);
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
        for (int i = 0; i < line.length(); i += Character.charCount(line.codePointAt(i))) {
            if (line.charAt(i) != '\t' && !isVisible(line.codePointAt(i))) {
                return false;
            }
        }
        return true;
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
