package dev.weft.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A csv file and the separator of its fields.
 *
 * @param guessed whether the separator was worked out from the text, as opposed to being stated
 */
record CsvText(Text text, String separator, boolean guessed) {
    private static final String HINT = "sep=";
    private static final List<String> SEPARATORS = List.of(",", ";", "\t");

    /** How much more a line of numbers says about the separator than a line with words in it. */
    private static final int WEIGHT_OF_NUMBERS = 1000;

    static CsvText ofMatrix(Text text, FileOptions options) throws IOException {
        CsvText stated = stated(text, options);
        return stated != null ? stated : new CsvText(text, separatorOfNumbers(text.sample()), true);
    }

    static CsvText ofFrame(Text text, FileOptions options, DataPath source) throws IOException {
        CsvText stated = stated(text, options);
        return stated != null
                ? stated
                : new CsvText(text, separatorOfWords(belowComments(text.sample()), source), true);
    }

    private static List<String> belowComments(List<String> lines) {
        int first = 0;
        while (first < lines.size() - 1 && lines.get(first).startsWith("#")) {
            first++;
        }
        return lines.subList(first, lines.size());
    }

    /** By an option, or by the first line that Excel takes as one, such as {@code sep=;}. */
    private static @Nullable CsvText stated(Text text, FileOptions options) throws IOException {
        TextChunk first = text.parts().get(0);
        String start = first.start(HINT.length() + 2);
        boolean hinted = start.startsWith(HINT)
                && start.length() == HINT.length() + 2
                && ",;\t|".indexOf(start.charAt(HINT.length())) >= 0
                && (start.endsWith("\n") || start.endsWith("\r"));
        if (hinted && !options.hasSidecar()) {
            return new CsvText(
                    text.after(first, 1),
                    options.text(Option.SEP, start.substring(HINT.length(), HINT.length() + 1)),
                    false);
        }
        return options.has(Option.SEP) ? new CsvText(text, options.text(Option.SEP, ","), false) : null;
    }

    /** A comma may be a decimal mark and a tab may be padding, but a semicolon between numbers is neither. */
    private static String separatorOfNumbers(List<String> sample) {
        int[] votes = new int[SEPARATORS.size()];
        int winner = 0;
        for (String line : sample) {
            int choice = line.contains(";") ? 1 : separatesByTabs(line) ? 2 : line.contains(",") ? 0 : -1;
            if (choice >= 0) {
                votes[choice] += weight(line);
                winner = votes[choice] >= votes[winner] ? choice : winner;
            }
        }
        return SEPARATORS.get(winner);
    }

    private static int weight(String line) {
        int weight = 1;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (Character.isLetter(c) && c != 'e' && c != 'E') {
                return 1;
            }
            weight = NumberParser.isDigit(c) ? WEIGHT_OF_NUMBERS : weight;
        }
        return weight;
    }

    private static boolean separatesByTabs(String line) {
        if (!line.contains(",")) {
            return line.contains("\t");
        }
        for (String field : line.split(",", -1)) {
            if (field.strip().contains("\t")) {
                return true;
            }
        }
        return false;
    }

    /** Text may hold any character, so the separator is the one that cuts all lines into equally many fields. */
    private static String separatorOfWords(List<String> sample, DataPath source) {
        List<String> even = new ArrayList<>();
        String commonest = ",";
        int most = 0;
        for (String separator : SEPARATORS) {
            List<Integer> counts = countOutsideQuotes(sample, separator.charAt(0));
            Collections.sort(counts);
            int median = counts.isEmpty() ? 0 : counts.get((counts.size() - 1) / 2);
            if (median > 0 && Collections.frequency(counts, median) == counts.size()) {
                even.add(separator);
            }
            // A stray semicolon in a column of text is no separator. One in most lines is, and the others are at fault.
            if (median > most) {
                most = median;
                commonest = separator;
            }
        }
        if (even.size() > 1) {
            throw source.error(
                    "both " + Place.quote(even.get(0)) + " and " + Place.quote(even.get(1)) + " could be the separator",
                    "name the right one with sep=");
        }
        return even.isEmpty() ? commonest : even.get(0);
    }

    /** For each record, which quotes may spread over several lines. */
    private static List<Integer> countOutsideQuotes(List<String> lines, char separator) {
        List<Integer> counts = new ArrayList<>();
        boolean inQuotes = false;
        int count = 0;
        for (String line : lines) {
            for (int i = 0; i < line.length(); i++) {
                inQuotes ^= line.charAt(i) == '"';
                count += !inQuotes && line.charAt(i) == separator ? 1 : 0;
            }
            if (!inQuotes) {
                counts.add(count);
                count = 0;
            }
        }
        return counts;
    }
}
