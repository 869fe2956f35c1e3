package dev.weft.syntax;

import dev.weft.runtime.ScriptError;
import java.util.Locale;

/** Explains a character that is no part of the language. */
final class StrayCharacters {
    private StrayCharacters() {}

    static ScriptError explain(int character) {
        if (character == '"' || character == '\'') {
            return new ScriptError(
                    "this string is never closed",
                    "end it with " + (char) character + (character == '\'' ? "; a transpose is t(X)" : ""));
        }
        return new ScriptError(describe(character) + " has no meaning here", advice(character));
    }

    private static String describe(int character) {
        if (character > ' ' && character < 127) {
            return "`" + (char) character + "`";
        }
        String name = Character.getName(character);
        return String.format(Locale.ROOT, "the character U+%04X%s", character, name == null ? "" : " (" + name + ")");
    }

    private static String advice(int character) {
        return switch (character) {
            case 0 -> "the file looks like UTF-16 or binary data; save the script as UTF-8";
            case '%' -> "the remainder is `%%`, whole division is `%/%` and the matrix product is `%*%`";
            case '@' -> "the matrix product is `%*%`";
            case '?' -> "choose between two values with ifelse(condition, a, b)";
            case '~' -> "`!` negates, and `!=` tests for a difference";
            case '$' -> "an argument is `$1` or `$name`";
            case '_' -> "start a name with a letter";
            case '\\' -> "remove it: a statement may go on in the next line without a mark";
            case '.' -> "remove it: operators work cell by cell as they are, and values have no methods";
            case '`', '‘', '’', '“', '”' -> "put a string in straight quotes, \" or '";
            case '–', '—', '−' -> "type a plain minus, `-`";
            default ->
                Character.isSpaceChar(character)
                        ? "replace it with a plain space"
                        : "remove it: names hold only ASCII letters, digits and `_`";
        };
    }
}
