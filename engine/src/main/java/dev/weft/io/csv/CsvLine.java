package dev.weft.io.csv;

import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A record from the top of a csv file, kept to be compared with others.
 *
 * @param fields without padding
 * @param startsQuoted whether the first field is in quotes
 */
record CsvLine(Place place, List<String> fields, boolean startsQuoted) {
    private static final int SAMPLE_FIELDS = 1 << 16;

    static CsvLine of(CsvRows row) {
        List<String> fields = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            fields.add(row.text(i).strip());
        }
        return new CsvLine(row.place(), fields, row.isQuoted(0));
    }

    /** The first records that hold something; of a very wide file, only a few. */
    static List<CsvLine> first(int count, Text text, String separator) throws IOException {
        List<CsvLine> lines = new ArrayList<>();
        long fields = 0;
        for (TextChunk part : text.parts()) {
            CsvRows row = new CsvRows(part, separator);
            while (lines.size() < count && (lines.size() < 3 || fields < SAMPLE_FIELDS) && row.next()) {
                if (!row.isBare()) {
                    lines.add(of(row));
                    fields += row.size();
                }
            }
        }
        return lines;
    }

    int size() {
        return fields.size();
    }

    /** The fields up to the last that holds something. */
    int width() {
        int width = size();
        while (width > 0 && fields.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    String field(int position) {
        return fields.get(position);
    }

    /** Separators at the end make no difference. */
    boolean repeats(CsvLine other) {
        return fields.subList(0, width()).equals(other.fields.subList(0, other.width()));
    }
}
