package dev.weft.lineage;

import dev.weft.runtime.ScriptError;
import java.util.HexFormat;

/** The words of one line of a trace, taken from left to right. A method throws {@link ScriptError} if the next is not what it wants. */
final class TraceLine {
    private static final int HASH_DIGITS = 64;

    private final String place;
    private final String text;
    private int at;

    TraceLine(String place, String text) {
        this.place = place;
        this.text = text;
    }

    boolean isAtEnd() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at == text.length();
    }

    /** Empty at the end of the line. */
    String word() {
        int from = isAtEnd() ? text.length() : at;
        while (at < text.length() && text.charAt(at) != ' ') {
            at++;
        }
        return text.substring(from, at);
    }

    /** Takes the next word if it is this one. */
    boolean takes(String word) {
        int before = at;
        boolean found = word().equals(word);
        at = found ? at : before;
        return found;
    }

    TraceLine after(String word) {
        if (!takes(word)) {
            throw expected("the word " + word);
        }
        return this;
    }

    /** All that follows the space after the last word. */
    String rest() {
        String rest = text.substring(Math.min(at + 1, text.length()));
        at = text.length();
        return rest;
    }

    long number(long least, long most) {
        try {
            long number = Long.parseLong(word());
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw expected("a whole number");
        }
        throw expected("a number from " + least + " to " + most);
    }

    long hexNumber() {
        return HexFormat.fromHexDigitsToLong(hexDigits(word(), 2 * Long.BYTES));
    }

    String hash() {
        String word = word();
        if (!word.startsWith(Hashes.PREFIX)) {
            throw expected("a hash");
        }
        return Hashes.PREFIX + hexDigits(word.substring(Hashes.PREFIX.length()), HASH_DIGITS);
    }

    String quoted() {
        if (isAtEnd() || next() != '"') {
            throw expected("a text in quotes");
        }
        StringBuilder plain = new StringBuilder();
        for (char unit = next(); unit != '"'; unit = next()) {
            plain.append(unit == '\\' ? escaped() : unit);
        }
        return plain.toString();
    }

    private char escaped() {
        char unit = next();
        if (unit == 'u') {
            return (char) HexFormat.fromHexDigits(hexDigits("" + next() + next() + next() + next(), 4));
        }
        if (unit != '"' && unit != '\\') {
            throw expected("a quote, a backslash or u after a backslash");
        }
        return unit;
    }

    private char next() {
        if (at == text.length()) {
            throw expected("a closing quote");
        }
        return text.charAt(at++);
    }

    private String hexDigits(String digits, int count) {
        if (digits.length() != count || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw expected(count + " hexadecimal digits");
        }
        return digits;
    }

    ScriptError expected(String what) {
        return TraceReader.damaged(place, "expected " + what);
    }
}
