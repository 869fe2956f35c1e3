package dev.weft.io.csv;

import dev.weft.io.file.DataPath;
import dev.weft.io.text.Place;
import dev.weft.io.text.TextChunk;
import dev.weft.runtime.ScriptError;
import java.io.IOException;

/** Turns a chunk of a csv file into rows of numbers. Any thread may call. */
final class CsvCells {
    /** What a chunk held. */
    record Parsed(int rows, CsvNumbers numbers) {}

    private final CsvSplits syntax;
    private final CsvHead.Table table;
    private final DataPath source;
    private final int fields;

    CsvCells(CsvSplits syntax, CsvHead.Table table, DataPath source) {
        this.syntax = syntax;
        this.table = table;
        this.source = source;
        this.fields = table.firstField() + table.cols();
    }

    Parsed parse(TextChunk chunk, double[] into, int start, int room) throws IOException {
        CsvRows row = new CsvRows(chunk, syntax.separator());
        CsvNumbers numbers = new CsvNumbers(syntax.decimalMarks());
        int rows = 0;
        while (row.next()) {
            if (row.isBare() && !isRowOfGaps(row)) {
                continue;
            }
            if (row.size() != fields) {
                checkWidth(row);
            }
            if (rows == room) {
                throw source.error("the file changed while it was read", "read it once it is complete");
            }
            parseRow(row, numbers, into, start + rows++ * table.cols() - table.firstField());
        }
        return new Parsed(rows, numbers);
    }

    private boolean isRowOfGaps(CsvRows bare) {
        return fields == 1 ? syntax.fills() || bare.isQuotedGap() : syntax.fills() && bare.size() > 1;
    }

    private void parseRow(CsvRows row, CsvNumbers numbers, double[] into, int start) {
        for (int c = table.firstField(); c < fields; c++) {
            if (!syntax.naStrings().isEmpty()
                    && syntax.naStrings().contains(row.text(c).strip())) {
                into[start + c] = Double.NaN;
            } else {
                into[start + c] = numbers.parse(row, c) ? numbers.value() : valueOfWord(row, c);
            }
        }
    }

    private double valueOfWord(CsvRows row, int field) {
        String word = row.text(field).strip();
        if (CsvWords.isFlag(word)) {
            return CsvWords.isTrue(word) ? 1 : 0;
        }
        if (!word.isEmpty()) {
            throw CsvNumbers.notANumber(row.text(field), row.place(field), ifHeader(row.place()));
        }
        if (!syntax.fills()) {
            throw emptyField(row.place(field));
        }
        return syntax.fillValue();
    }

    private String ifHeader(Place place) {
        return !table.belowText() && place.isSameLine(table.firstRow()) ? CsvNumbers.IF_HEADER : "";
    }

    private void checkWidth(CsvRows row) {
        if (row.size() < fields) {
            throw row.wrongWidth(fields, table.firstRow());
        }
        for (int field = fields; field < row.size(); field++) {
            if (!row.isEmpty(field)) {
                // Then the first row did not end in a spare separator, but in a gap.
                throw field < table.firstRowFields() && !syntax.fills()
                        ? emptyField(table.firstRow().inColumn(fields + 1))
                        : row.wrongWidth(fields, table.firstRow());
            }
        }
    }

    private ScriptError emptyField(Place place) {
        return place.error(
                "this field is empty, which could mean zero or a missing value",
                "add fill=TRUE to read empty fields as 0, or default=NaN to read them as missing" + ifHeader(place));
    }
}
