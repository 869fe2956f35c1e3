package dev.weft.io.csv;

import dev.weft.io.text.NumberParser;
import dev.weft.io.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the lines above a frame's header. Any text can be a cell, so they count as titles only if they are too narrow
 * to be the header, and something else shows that the first full line is one.
 */
final class CsvTitles {
    private static final int ROWS_SEEN = 50;

    private record Row(long line, int size, int width, boolean hasNumber, boolean isComment) {}

    private CsvTitles() {}

    static CsvText skip(CsvText csv) throws IOException {
        TextChunk part = csv.text().parts().get(0);
        List<Row> rows = firstRows(new CsvRows(part, csv.separator()));
        int header = 0;
        for (int i = 0; i < rows.size(); i++) {
            header = rows.get(i).width() > rows.get(header).width() ? i : header;
        }
        return header > 0 && isHeader(rows, header)
                ? csv.from(part, rows.get(header).line())
                : csv;
    }

    private static List<Row> firstRows(CsvRows row) throws IOException {
        NumberParser parser = new NumberParser(".,");
        List<Row> rows = new ArrayList<>();
        while (rows.size() < ROWS_SEEN && row.next()) {
            boolean hasNumber = false;
            for (int c = 0; c < row.size() && !hasNumber; c++) {
                hasNumber = row.parse(c, parser);
            }
            rows.add(new Row(
                    row.place().line(),
                    row.size(),
                    row.width(),
                    hasNumber,
                    row.text(0).startsWith("#")));
        }
        return rows;
    }

    private static boolean isHeader(List<Row> rows, int header) {
        Row above = rows.get(header - 1);
        boolean setApart = above.width() == 0 || above.isComment();
        boolean overNumbers = header + 1 < rows.size() && rows.get(header + 1).hasNumber();
        // One line with a stray separator in a single column heads no table.
        if (rows.stream()
                .skip(header + 1)
                .noneMatch(row -> row.size() >= rows.get(header).width())) {
            return false;
        }
        for (Row title : rows.subList(0, header)) {
            if (!title.isComment() && title.width() > (setApart ? 2 : 1)) {
                return false;
            }
        }
        return !rows.get(header).hasNumber() && (setApart || overNumbers);
    }
}
