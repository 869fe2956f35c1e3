package dev.weft.io.csv;

import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Text;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Recognises the first column in which R and pandas write the names of rows. The header gives it no name. */
final class RowNames {
    private static final int ROWS_SEEN = 50;

    private final CsvLine header;
    private final List<CsvLine> rows;
    private final CsvText csv;

    RowNames(CsvLine header, Text rows, CsvText csv) throws IOException {
        this.header = header;
        this.rows = CsvLine.first(ROWS_SEEN, rows, csv.separator());
        this.csv = csv;
    }

    /** Whether the header is one name short. A lone word without quotes is likelier a title, unless tabs follow. */
    boolean precedeTheHeader() {
        boolean anyIsFull = false;
        for (CsvLine row : rows) {
            if (row.size() != header.size() + 1) {
                return false;
            }
            anyIsFull |= row.width() == row.size();
        }
        return anyIsFull
                && header.width() == header.size()
                && (header.size() > 1
                        || header.startsQuoted()
                        || csv.separator().equals("\t"))
                && areDistinct();
    }

    /** Whether the first column is unnamed, and has labels that no matrix could hold. */
    boolean areWords() {
        boolean emptyCorner = header.width() > 1 && header.field(0).isEmpty();
        NumberParser parser = new NumberParser(".,");
        return (precedeTheHeader() || (emptyCorner && areDistinct()))
                && rows.stream().noneMatch(row -> parser.parse(row.field(0)))
                && rows.stream().anyMatch(row -> !CsvWords.resemblesValue(row.field(0)));
    }

    /** Whether the first column counts the rows, as the index of pandas does unless it is set. */
    boolean countTheRows() {
        for (int i = 0; i < rows.size(); i++) {
            if (!rows.get(i).field(0).equals(Integer.toString(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean areDistinct() {
        Set<String> names = new HashSet<>();
        return rows.stream().allMatch(row -> !row.field(0).isEmpty() && names.add(row.field(0)));
    }
}
