package dev.weft.io.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Reads decimal numbers, {@code NA}, {@code NaN}, {@code Inf} and {@code Infinity}; no hex and no type suffix. */
public final class NumberParser {
    public static final char NO_MARK = 0;
    private static final char TYPESET_MINUS = 0x2212;

    private final boolean takesPoint;
    private final boolean takesComma;
    private double value;
    private char mark;
    private boolean markMayGroup;

    /** Takes any of the given decimal marks. */
    public NumberParser(String marks) {
        this.takesPoint = marks.contains(".");
        this.takesComma = marks.contains(",");
    }

    /** The last number read. */
    public double value() {
        return value;
    }

    /** Its decimal mark. */
    public char mark() {
        return mark;
    }

    /** Whether that mark could as well separate thousands, as in 1.234. */
    public boolean markMayGroup() {
        return markMayGroup;
    }

    public boolean parse(String text) {
        return parse(text.toCharArray(), 0, text.length());
    }

    /** Whether these characters spell a number. */
    public boolean parse(char[] chars, int from, int until) {
        if (from == until) {
            return false;
        }
        if (chars[from] == TYPESET_MINUS) {
            return parse("-" + new String(chars, from + 1, until - from - 1));
        }
        int first = chars[from] == '-' || chars[from] == '+' ? from + 1 : from;
        int at = first;
        while (at < until && isDigit(chars[at])) {
            at++;
        }
        char next = at < until ? chars[at] : NO_MARK;
        mark = (next == '.' && takesPoint) || (next == ',' && takesComma) ? next : NO_MARK;
        if (mark == NO_MARK && at == first) {
            return parseWord(new String(chars, first, until - first), chars[from] == '-');
        }
        boolean wellBegun = mark != NO_MARK || at == until || next == 'e' || next == 'E';
        if (!wellBegun || !(isDigit(chars[until - 1]) || (mark != NO_MARK && at == until - 1))) {
            return false;
        }
        markMayGroup =
                until - at == 4 && at > first && at - first <= 3 && chars[first] != '0' && isDigit(chars[at + 2]);
        return mark == ',' ? parseWithComma(chars, from, until, at) : parseDigits(chars, from, until);
    }

    private boolean parseWithComma(char[] chars, int from, int until, int comma) {
        chars[comma] = '.';
        boolean parsed = parseDigits(chars, from, until);
        chars[comma] = ',';
        return parsed;
    }

    private boolean parseDigits(char[] chars, int from, int until) {
        try {
            value = JavaDoubleParser.parseDouble(chars, from, until - from);
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private boolean parseWord(String word, boolean negative) {
        boolean infinite = word.equalsIgnoreCase("Inf") || word.equalsIgnoreCase("Infinity");
        value = !infinite ? Double.NaN : negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return infinite || word.equalsIgnoreCase("NA") || word.equalsIgnoreCase("NaN");
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
