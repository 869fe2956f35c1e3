package dev.weft.io.csv;

import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A csv file and the separator of its fields.
 *
 * @param whole all lines of the file
 * @param text those from the titles or the header on
 * @param guessed whether the separator was worked out from the text, as opposed to being stated
 */
record CsvText(Text whole, Text text, String separator, boolean guessed) {
    private static final String HINT = "sep=";
    private static final List<String> SEPARATORS = List.of(",", ";", "\t");

    /** How much more a line of numbers says about the separator than a line with words in it. */
    private static final int WEIGHT_OF_NUMBERS = 1000;

    static CsvText ofMatrix(Text whole, FileOptions options) throws IOException {
        CsvText csv = stated(whole, options);
        return csv.guessed ? csv.with(separatorOfNumbers(csv.text.sample())) : csv;
    }

    static CsvText ofFrame(Text whole, FileOptions options, DataPath source) throws IOException {
        CsvText csv = stated(whole, options);
        return csv.guessed ? csv.with(separatorOfWords(belowComments(csv.text.sample()), source)) : csv;
    }

    private CsvText with(String other) {
        return new CsvText(whole, text, other, guessed);
    }

    /** Without what comes before a line of one of the parts. */
    CsvText from(TextChunk part, long line) throws IOException {
        return new CsvText(whole, text.after(part, line - 1), separator, guessed);
    }

    /** Fails if the rows have more fields than the header has names, and decimal commas could be the reason. */
    void refuseDecimalCommas(CsvLine header, CsvLine first, Text rows) throws IOException {
        int names = header.size();
        if (guessed
                && separator.equals(",")
                && first.width() > names
                && first.width() <= 2 * names
                && !first.startsQuoted()
                && !header.field(0).startsWith("#")
                && String.join(",", first.fields()).matches("(?s).*\\d,\\d.*")
                && rows.sample().stream().noneMatch(line -> line.contains(".") || line.contains(", "))) {
            throw first.place()
                    .error(
                            "this line has " + first.width() + " fields under " + header.width()
                                    + (header.width() == 1 ? " name" : " names")
                                    + ", so its commas could be decimal marks",
                            "add sep=\",\" if they separate columns, or sep=\";\" if the file has one column with decimal commas");
        }
    }

    private static List<String> belowComments(List<String> lines) {
        int first = 0;
        while (first < lines.size() - 1 && lines.get(first).startsWith("#")) {
            first++;
        }
        return lines.subList(first, lines.size());
    }

    /** By an option, or by the first line that Excel takes as one, such as {@code sep=;}. Else it is yet to be guessed. */
    private static CsvText stated(Text whole, FileOptions options) throws IOException {
        TextChunk top = whole.parts().get(0);
        for (int i = 1; i < whole.parts().size() && top.bytes() == 0; i++) {
            top = whole.parts().get(i);
        }
        Text text = whole.after(top, Math.max(0, options.size(Option.SKIP)));
        TextChunk first = text.parts().get(0);
        String start = first.start(HINT.length() + 2);
        boolean hinted = !options.hasSidecar()
                && start.startsWith(HINT)
                && start.length() == HINT.length() + 2
                && ",;\t|".indexOf(start.charAt(HINT.length())) >= 0
                && (start.endsWith("\n") || start.endsWith("\r"));
        String separator = options.text(Option.SEP, hinted ? start.substring(HINT.length(), HINT.length() + 1) : ",");
        Text rest = hinted ? text.after(first, 1) : text;
        return new CsvText(
                whole,
                rest,
                separator.equals(" ") && Alignment.padsWithSpaces(rest, options) ? CsvRows.ALIGNED : separator,
                !hinted && !options.has(Option.SEP));
    }

    /** A comma may be a decimal mark and a tab may be padding, but a semicolon between numbers is neither. */
    private static String separatorOfNumbers(List<String> sample) {
        int[] votes = new int[SEPARATORS.size()];
        int winner = 0;
        int forSpaces = 0;
        for (String line : sample) {
            int choice = line.contains(";") ? 1 : separatesByTabs(line) ? 2 : line.contains(",") ? 0 : -1;
            if (choice >= 0) {
                votes[choice] += weight(line);
                winner = votes[choice] >= votes[winner] ? choice : winner;
            } else if (Alignment.separatesNumbers(line)) {
                forSpaces += WEIGHT_OF_NUMBERS;
            }
        }
        return forSpaces > votes[winner] && votes[winner] < WEIGHT_OF_NUMBERS
                ? CsvRows.ALIGNED
                : SEPARATORS.get(winner);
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
        // R puts quotes around its names, and spaces between them.
        if (most == 0 && sample.stream().limit(2).anyMatch(Alignment::separatesQuotes)) {
            return CsvRows.ALIGNED;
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
