package dev.weft.io.text;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** Steps through lines of words that white space separates, past blank lines and {@code %} or {@code #} comments. */
public final class Words {
    private final TextChunk chunk;
    private final Lines lines;
    private final String form;
    private final UnaryOperator<String> prepare;
    private final NumberParser parser = new NumberParser(".");
    private char[] chars = {};
    private long line;
    private int column;
    private int from;
    private int until;
    private int colon;

    /** The {@code form} says what a line should look like. */
    public Words(TextChunk chunk, String form) {
        this(chunk, form, UnaryOperator.identity());
    }

    /** Sees each line as {@code prepare} returns it. */
    public Words(TextChunk chunk, String form, UnaryOperator<String> prepare) {
        this.chunk = chunk;
        this.lines = new Lines(chunk);
        this.form = form;
        this.prepare = prepare;
    }

    public boolean nextLine() throws IOException {
        for (String text = lines.next(); text != null; text = lines.next()) {
            chars = prepare.apply(text).toCharArray();
            line++;
            column = 0;
            until = 0;
            if (hasWord()) {
                return true;
            }
        }
        return false;
    }

    public boolean hasWord() {
        skipSpace();
        return until < chars.length && chars[until] != '#' && chars[until] != '%';
    }

    private void skipSpace() {
        while (until < chars.length && isPadding(chars[until])) {
            until++;
        }
    }

    private void nextWord() {
        column++;
        if (!hasWord()) {
            throw error("the line ends too early");
        }
        from = until;
        while (until < chars.length && !isPadding(chars[until])) {
            until++;
        }
    }

    /** The last word read. */
    public String word() {
        return new String(chars, from, until - from);
    }

    public double nextNumber() {
        nextWord();
        if (!parser.parse(chars, from, until)) {
            throw error(Place.quote(place().requireDecoded(word())) + " is not a number");
        }
        return parser.value();
    }

    public long nextWhole() {
        return whole(nextNumber());
    }

    private long whole(double number) {
        if (number != Math.rint(number)) {
            throw error(Place.quote(word()) + " is not a whole number");
        }
        return (long) number;
    }

    /** Passes over the next word if it starts with this text. */
    public void skipWordWith(String prefix) {
        if (hasWord() && new String(chars, until, Math.min(prefix.length(), chars.length - until)).equals(prefix)) {
            nextWord();
        }
    }

    /** Reads a word of the form {@code key:value}, and returns the key. */
    public long nextKey() {
        nextWord();
        colon = from;
        while (colon < until && chars[colon] != ':') {
            colon++;
        }
        return whole(halfOfPair(from, colon));
    }

    /** The value that goes with the last key. */
    public double keyedValue() {
        return halfOfPair(colon + 1, until);
    }

    private double halfOfPair(int start, int end) {
        if (colon == until || !parser.parse(chars, start, end)) {
            throw error(Place.quote(word()) + " is not a pair of an index and a number");
        }
        return parser.value();
    }

    /** Checks an index that counts from 1, and returns it counting from 0. */
    public int index(long index, int size, String what) {
        if (index < 1 || index > size) {
            throw new Place(chunk, line, 0)
                    .error(
                            what + " " + index + " is outside 1 to " + size,
                            index < 1
                                    ? "count from 1, not from 0"
                                    : "correct the line, or the size that is given for the file");
        }
        return (int) index - 1;
    }

    /** All that is left of the line, without the padding around it. */
    public String rest() {
        column++;
        return new String(chars, until, chars.length - until).strip();
    }

    public void expectEnd() {
        if (hasWord()) {
            nextWord();
            throw error("the line goes on with " + Place.quote(word()));
        }
    }

    public Place place() {
        return new Place(chunk, line, column);
    }

    public ScriptError error(String problem) {
        return place().error(problem, form);
    }

    public static boolean isPadding(char c) {
        return c == ' ' || c == '\t' || (c > '~' && Character.isSpaceChar(c));
    }
}
