package dev.weft.io.csv;

import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Drops the titles and the header that the later parts of a folder repeat from the first. */
final class RepeatedHeaders {
    private RepeatedHeaders() {}

    /** @param rows the end of the file's text, from its first row on */
    static Text drop(CsvText csv, Text rows) throws IOException {
        List<CsvLine> head = rows.parts().size() == 1
                ? List.of()
                : CsvLine.first(Integer.MAX_VALUE, csv.whole().before(rows), csv.separator());
        if (head.isEmpty()) {
            return rows;
        }
        CsvLine header = head.get(head.size() - 1);
        List<TextChunk> parts = new ArrayList<>(rows.parts());
        List<CsvLine> repeats = new ArrayList<>();
        boolean everyPartRepeats = true;
        for (int i = 1; i < parts.size(); i++) {
            List<CsvLine> top = CsvLine.first(head.size(), new Text(List.of(parts.get(i))), csv.separator());
            CsvLine repeat = top.stream().filter(header::repeats).findFirst().orElse(null);
            if (repeat != null) {
                parts.set(i, below(repeat, csv.separator()));
                repeats.add(repeat);
            } else if (!top.isEmpty()) {
                top.forEach(line -> refuseOtherHeader(line, header));
                everyPartRepeats = false;
            }
        }
        if (!everyPartRepeats && !repeats.isEmpty() && words(header).isEmpty()) {
            throw repeats.get(0)
                    .place()
                    .error(
                            "this line could be a row, or the header again, which other parts do not repeat",
                            "start every part with the header");
        }
        return new Text(parts);
    }

    /** A record may take several lines. */
    private static TextChunk below(CsvLine line, String separator) throws IOException {
        TextChunk rest = line.place().chunk().afterLines(line.place().line() - 1);
        CsvRows row = new CsvRows(rest, separator);
        row.next();
        return row.rest();
    }

    /** In a frame, a header with a column renamed or moved would pass for a row. */
    private static void refuseOtherHeader(CsvLine line, CsvLine header) {
        Set<String> names = words(header);
        Set<String> shared = words(line);
        shared.retainAll(names);
        if (!shared.isEmpty() && 2 * shared.size() >= names.size()) {
            throw line.place()
                    .error(
                            "this line looks like a header, but differs from the one in " + header.place(),
                            "start every part with the same header, or read each file by its own path");
        }
    }

    private static Set<String> words(CsvLine line) {
        NumberParser parser = new NumberParser(".,");
        Set<String> words = new HashSet<>();
        for (String field : line.fields()) {
            if (!field.isEmpty() && !parser.parse(field)) {
                words.add(field.toLowerCase(Locale.ROOT));
            }
        }
        return words;
    }
}
