package dev.weft.io;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where the numbers of a csv file begin, below any title and header, and how many columns they have. */
final class CsvHead {
    private static final int MAX_TITLE_LINES = 1000;
    private static final int LONGEST_UNIT = 3;

    /** What other programs put where a number is missing. */
    private static final Set<String> GAP_MARKS = Set.of("n/a", "null", "none", "nil", "-", "--", "?", ".");

    /**
     * The table of numbers.
     *
     * @param firstRow the row that set the width
     * @param firstRowFields its fields, which are more than {@code cols} if it ends in separators
     */
    record Table(Text rows, int cols, Place firstRow, int firstRowFields, boolean belowText) {}

    private record Line(Place place, List<String> fields) {
        /** Up to the last field that holds something. */
        int width() {
            int width = fields.size();
            while (width > 0 && fields.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }

        boolean resemblesValues() {
            for (String field : fields) {
                if (!resemblesValue(field)) {
                    return false;
                }
            }
            return true;
        }
    }

    private final CsvText csv;
    private final FileOptions options;
    private final boolean fills;
    private final NumberParser parser = new NumberParser(".,");
    private final List<Line> above = new ArrayList<>();

    /** The first of the rows with nothing in them that follow the last line of text. */
    private @Nullable Place firstBare;

    private @Nullable Line firstSeparators;

    private CsvHead(CsvText csv, FileOptions options, boolean fills) {
        this.csv = csv;
        this.options = options;
        this.fills = fills;
    }

    /**
     * Null if the file has no rows.
     *
     * @param fills whether an empty field has a value, so that a row of separators is a row of the table
     */
    static @Nullable Table find(CsvText csv, FileOptions options, boolean fills) throws IOException {
        return new CsvHead(csv, options, fills).find();
    }

    private @Nullable Table find() throws IOException {
        for (TextChunk part : csv.text().parts()) {
            CsvRows row = new CsvRows(part, csv.separator());
            while (above.size() <= MAX_TITLE_LINES && row.next()) {
                List<String> fields = new ArrayList<>(row.size());
                for (int i = 0; i < row.size(); i++) {
                    fields.add(row.text(i).strip());
                }
                Line line = new Line(row.place(), fields);
                if (line.width() == 0) {
                    firstBare = firstBare == null ? line.place() : firstBare;
                    firstSeparators = firstSeparators == null && !row.isBlankLine() ? line : firstSeparators;
                } else if (startsTable(line)) {
                    return table(line);
                } else {
                    above.add(line);
                    firstBare = null;
                    firstSeparators = null;
                }
            }
        }
        if (fills && firstSeparators != null) {
            return table(firstSeparators);
        }
        explainWhyNoLineHasNumbers();
        return null;
    }

    private boolean isStatedHeader(int position) {
        return position == 0 && options.flag(Option.HEADER, false);
    }

    /** A header may have a column named Na or Inf, so such words count only in a line of nothing else. */
    private boolean startsTable(Line line) {
        if (isStatedHeader(above.size())) {
            return false;
        }
        boolean onlyValues = true;
        for (String field : line.fields()) {
            boolean number = parser.parse(field);
            if (number && Double.isFinite(parser.value())) {
                return true;
            }
            onlyValues &= number || field.isEmpty() || options.naStrings().contains(field);
        }
        return onlyValues || !options.flag(Option.HEADER, true);
    }

    private Table table(Line first) throws IOException {
        Line header = above.isEmpty() ? null : above.get(above.size() - 1);
        int cols = width(first, header);
        for (int i = 0; i < above.size(); i++) {
            Line line = above.get(i);
            if (!isStatedHeader(i) && line.width() == cols && line.resemblesValues()) {
                throw notANumber(line);
            }
        }
        boolean onlyTitle = header != null && header.width() == 1 && cols > 1;
        if (header != null
                && onlyTitle
                && isStatedHeader(above.size() - 1)
                && (firstBare != null || header.fields().size() > 1)) {
            throw header.place()
                    .error(
                            "this line looks like a title, so it is unclear which line is the header",
                            "delete the title, or drop header=TRUE if the numbers start right below it");
        }
        if (header != null && mayBeCutAtDecimalCommas(header, first)) {
            throw first.place()
                    .error(
                            "this line has " + cols + " fields under " + header.width()
                                    + (header.width() == 1 ? " name" : " names")
                                    + ", so its commas could be decimal marks",
                            "add sep=\",\" if they separate columns, or sep=\";\" if the file has one column with decimal commas");
        }
        Place start = fills && firstBare != null && !onlyTitle ? firstBare : first.place();
        return new Table(
                csv.text().after(start.chunk(), start.line() - 1),
                cols,
                first.place(),
                first.fields().size(),
                header != null);
    }

    /** Separators at the end of a row make no column, unless a name, a stated size or a value for gaps asks for one. */
    private int width(Line first, @Nullable Line header) {
        int fields = first.fields().size();
        int stated = options.size(Option.COLS);
        if (stated >= Math.max(1, first.width()) && stated <= fields) {
            return stated;
        }
        if (header != null && header.fields().size() == fields && header.width() > 1) {
            return Math.max(first.width(), header.width());
        }
        return fills ? fields : first.width();
    }

    private boolean mayBeCutAtDecimalCommas(Line header, Line first) throws IOException {
        int names = header.fields().size();
        if (!csv.guessed()
                || !csv.separator().equals(",")
                || firstBare != null
                || options.has(Option.COLS)
                || first.width() <= names
                || first.width() > 2 * names
                || header.fields().get(0).startsWith("#")) {
            return false;
        }
        Text numbers = csv.text().after(first.place().chunk(), first.place().line() - 1);
        return numbers.sample().stream().noneMatch(line -> line.contains(".") || line.contains(", "));
    }

    /** Whether this is likelier a number gone wrong, such as $5, 2x7, 12ms or #N/A, than the name of a column. */
    private static boolean resemblesValue(String field) {
        if (field.isEmpty() || GAP_MARKS.contains(field.toLowerCase(Locale.ROOT))) {
            return true;
        }
        if (field.startsWith("#") && field.matches("#(N/A|[A-Z/0]+[!?])")) {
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

    private void explainWhyNoLineHasNumbers() {
        for (int i = 0; i < above.size(); i++) {
            Line line = above.get(i);
            if (!isStatedHeader(i) && line.resemblesValues()) {
                throw notANumber(line);
            }
        }
        if (above.size() > 1) {
            throw notANumber(above.get(1));
        }
    }

    private ScriptError notANumber(Line line) {
        int field = 0;
        while (field < line.width() - 1
                && (line.fields().get(field).isEmpty()
                        || parser.parse(line.fields().get(field)))) {
            field++;
        }
        return CsvNumbers.notANumber(
                line.fields().get(field), line.place().inColumn(field + 1), line.equals(above.get(0)));
    }
}
