package dev.weft.io;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.util.Set;

/** Turns a chunk of a csv file into rows of numbers. Any thread may call. */
final class CsvCells {
    /** What a chunk held. */
    record Parsed(int rows, CsvNumbers numbers) {}

    private final String separator;
    private final CsvHead.Table table;
    private final FileOptions options;
    private final DataPath source;
    private final boolean fills;
    private final Set<?> naStrings;
    private final int cols;

    CsvCells(String separator, CsvHead.Table table, FileOptions options, boolean fills, DataPath source) {
        this.separator = separator;
        this.table = table;
        this.options = options;
        this.source = source;
        this.fills = fills;
        this.naStrings = options.naStrings();
        this.cols = table.cols();
    }

    Parsed parse(TextChunk chunk, double[] into, int start, int room) throws IOException {
        CsvRows row = new CsvRows(chunk, separator);
        CsvNumbers numbers = new CsvNumbers(options);
        int rows = 0;
        while (row.next()) {
            if (row.isBare() && (!fills || (row.size() == 1 && cols > 1))) {
                continue;
            }
            if (row.size() != cols) {
                checkWidth(row);
            }
            if (rows == room) {
                throw source.error("the file changed while it was read", "read it once it is complete");
            }
            parseRow(row, numbers, into, start + rows++ * cols);
        }
        return new Parsed(rows, numbers);
    }

    private void parseRow(CsvRows row, CsvNumbers numbers, double[] into, int start) {
        for (int c = 0; c < cols; c++) {
            if (!naStrings.isEmpty() && naStrings.contains(row.text(c).strip())) {
                into[start + c] = Double.NaN;
            } else {
                into[start + c] = numbers.parse(row, c) ? numbers.value() : valueOfGap(row, c);
            }
        }
    }

    private double valueOfGap(CsvRows row, int field) {
        if (!row.text(field).isBlank()) {
            throw CsvNumbers.notANumber(row.text(field), row.place(field), mayBeHeader(row.place()));
        }
        if (!fills && !options.assumesZero(row.place(field))) {
            throw emptyField(row.place(field));
        }
        return options.fillValue();
    }

    private boolean mayBeHeader(Place place) {
        return !table.belowText() && place.isSameLine(table.firstRow());
    }

    private void checkWidth(CsvRows row) {
        if (row.size() < cols) {
            throw row.wrongWidth(cols, table.firstRow());
        }
        for (int field = cols; field < row.size(); field++) {
            if (!row.isEmpty(field)) {
                // Then the first row did not end in a spare separator, but in a gap.
                throw field < table.firstRowFields() && !fills
                        ? emptyField(table.firstRow().inColumn(cols + 1))
                        : row.wrongWidth(cols, table.firstRow());
            }
        }
    }

    private ScriptError emptyField(Place place) {
        return place.error(
                "this field is empty, which could mean zero or a missing value",
                "add fill=TRUE to read empty fields as 0, or default=NaN to read them as missing"
                        + (mayBeHeader(place) ? "; if this line is a header, add header=TRUE" : ""));
    }
}
