package dev.weft.io.csv;

import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Text;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Tells columns that are aligned with runs of spaces from other uses of a space. */
final class Alignment {
    private static final int ROWS_SEEN = 200;

    private Alignment() {}

    /** Under {@code sep=" "}, two spaces enclose an empty field only if the rows need that to be of one length. */
    static boolean padsWithSpaces(Text text, FileOptions options) throws IOException {
        Set<Integer> sizes = sizesOfRows(text, " ");
        if (options.has(Option.COLS)) {
            return !Set.of(options.size(Option.COLS)).containsAll(sizes);
        }
        if (sizes.size() != 1) {
            return true;
        }
        Set<Integer> aligned = sizesOfRows(text, CsvRows.ALIGNED);
        return aligned.size() == 1 && !aligned.equals(sizes);
    }

    private static Set<Integer> sizesOfRows(Text text, String separator) throws IOException {
        Set<Integer> sizes = new HashSet<>();
        for (CsvLine line : CsvLine.first(ROWS_SEEN, text, separator)) {
            sizes.add(line.size());
        }
        return sizes;
    }

    /** Whether a line has several words that end in a number, and is not one number with its thousands set apart. */
    static boolean separatesNumbers(String line) {
        String words = line.strip();
        int last = words.lastIndexOf(' ');
        if (last < 0 || words.startsWith("#") || words.matches("[-+]?[1-9]\\d{0,2}( \\d{3}){1,6}(\\.\\d*)?")) {
            return false;
        }
        NumberParser parser = new NumberParser(".");
        String first = words.substring(0, words.indexOf(' '));
        return parser.parse(words.substring(last + 1)) && (parser.parse(first) || separatesQuotes(words));
    }

    /** Whether a line starts with a field in quotes, and a space and another field follow. */
    static boolean separatesQuotes(String line) {
        int close = line.startsWith("\"") ? line.indexOf('"', 1) : -1;
        return close > 0
                && line.startsWith(" ", close + 1)
                && !line.substring(close + 1).isBlank();
    }
}
