package dev.weft.program;

/** The backslash escapes of strings. A doubled backslash is none: it stays two backslashes. */
public final class Escapes {
    private static final String LETTERS = "ntrbf\"'";
    private static final String CHARACTERS = "\n\t\r\b\f\"'";

    private Escapes() {}

    /** Whether a string literal may have this character after a backslash. */
    public static boolean isAllowed(int character) {
        return character == '\\' || LETTERS.indexOf(character) >= 0;
    }

    /** What is no escape stays as it is. */
    public static String unescape(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        int copied = 0;
        for (int at = text.indexOf('\\'); at >= 0 && at + 1 < text.length(); at = text.indexOf('\\', at + 2)) {
            int escape = LETTERS.indexOf(text.charAt(at + 1));
            if (escape >= 0) {
                plain.append(text, copied, at).append(CHARACTERS.charAt(escape));
                copied = at + 2;
            }
        }
        return plain.append(text, copied, text.length()).toString();
    }

    /** A text as it is written between double quotes. */
    static String escape(String text) {
        StringBuilder written = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            int escape = character == '\'' ? -1 : CHARACTERS.indexOf(character);
            if (escape < 0) {
                written.append(character);
            } else {
                written.append('\\').append(LETTERS.charAt(escape));
            }
        }
        return written.toString();
    }
}
