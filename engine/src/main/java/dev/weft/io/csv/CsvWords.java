package dev.weft.io.csv;

import dev.weft.io.text.NumberParser;
import java.util.Locale;
import java.util.Set;

/** Tells the names of columns from the words that stand for values. */
final class CsvWords {
    private static final int LONGEST_UNIT = 3;

    /** What people and other programs put where a number is missing. */
    private static final Set<String> GAP_MARKS = Set.of(
            "",
            "na",
            "nan",
            "n/a",
            "n.a.",
            "<na>",
            "nd",
            "n/d",
            "n.d.",
            "bdl",
            "bql",
            "<lod",
            "<loq",
            "missing",
            "unknown",
            "undefined",
            "no data",
            "not available",
            "null",
            "\\n",
            "none",
            "nil",
            "-",
            "--",
            "---",
            "\u2013",
            "\u2014",
            "?",
            ".",
            "..",
            "...",
            "*");

    private CsvWords() {}

    static boolean isTrue(String field) {
        return field.equalsIgnoreCase("true");
    }

    static boolean isFlag(String field) {
        return isTrue(field) || field.equalsIgnoreCase("false");
    }

    /** A mark of a gap, or an error code of a spreadsheet. */
    static boolean isGapMark(String field) {
        return GAP_MARKS.contains(field.toLowerCase(Locale.ROOT))
                || (field.startsWith("#") && field.matches("#(N/A|[A-Z/0]+[!?])"));
    }

    static boolean startsComment(String field) {
        return field.startsWith("#") && !resemblesValue(field);
    }

    /** Whether this is likelier a value, perhaps one gone wrong such as $5, 2x7, 12ms or #N/A, than a name. */
    static boolean resemblesValue(String field) {
        if (isGapMark(field) || isFlag(field) || new NumberParser(".").parse(field)) {
            return true;
        }
        int letters = 0;
        int digits = 0;
        for (int i = 0; i < field.length(); i++) {
            char c = field.charAt(i);
            letters += Character.isLetter(c) ? 1 : 0;
            digits += Character.isDigit(c) ? 1 : 0;
        }
        return letters == 0 ? digits > 0 : letters <= LONGEST_UNIT && Character.isDigit(field.charAt(0));
    }
}
