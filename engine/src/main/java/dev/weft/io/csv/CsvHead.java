package dev.weft.io.csv;

import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the rows of a csv matrix begin, and how many columns they have. Above them may stand titles and then one
 * header. Whatever follows the header is a row.
 */
final class CsvHead {
    private static final int MAX_TITLE_LINES = 1000;

    /** Fewer numbers than this may run 0, 1, 2 by chance. */
    private static final int TELLING_RUN = 3;

    /**
     * The table of numbers.
     *
     * @param firstField 1 if each row starts with its name, and otherwise 0
     * @param firstRow the row that set the width
     * @param firstRowFields its fields, which are more than {@code cols} if it ends in separators
     */
    record Table(Text rows, int firstField, int cols, Place firstRow, int firstRowFields, boolean belowText) {}

    /** @param bareAbove the first of the rows with nothing in them that stand right above the line */
    private record Spaced(CsvLine line, @Nullable Place bareAbove) {}

    private final CsvText csv;
    private final FileOptions options;
    private final boolean fills;
    private final boolean statesHeader;
    private final NumberParser parser = new NumberParser(".,");

    /** The lines of text, and at last the first line of numbers. */
    private final List<Spaced> lines = new ArrayList<>();

    private CsvHead(CsvText csv, FileOptions options, boolean fills) {
        this.csv = csv;
        this.options = options;
        this.fills = fills;
        this.statesHeader = options.flag(Option.HEADER, false);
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
        Place firstBare = null;
        CsvLine firstOfGaps = null;
        for (TextChunk part : csv.text().parts()) {
            CsvRows row = new CsvRows(part, csv.separator());
            while (lines.size() <= MAX_TITLE_LINES && row.next()) {
                CsvLine line = CsvLine.of(row);
                boolean isStated = statesHeader && lines.isEmpty() && (line.width() > 0 || row.isQuotedGap());
                if (line.width() == 0 && !isStated) {
                    firstBare = firstBare == null ? line.place() : firstBare;
                    boolean isRow = fills ? !row.isBlankLine() : row.isQuotedGap();
                    firstOfGaps = firstOfGaps == null && isRow ? line : firstOfGaps;
                } else if (!repeatsAnEarlierPart(line)) {
                    boolean startsTable = !isStated && !isNumberedHeader(line) && holdsValues(line);
                    lines.add(new Spaced(line, firstBare));
                    if (startsTable) {
                        return table();
                    }
                    firstBare = null;
                    firstOfGaps = null;
                }
            }
        }
        if (firstOfGaps != null) {
            lines.add(new Spaced(firstOfGaps, firstBare));
            return table();
        }
        explainWhyNoLineHasNumbers();
        return null;
    }

    private CsvLine line(int position) {
        return lines.get(position).line();
    }

    private boolean repeatsAnEarlierPart(CsvLine line) {
        for (Spaced earlier : lines) {
            if (!earlier.line().place().chunk().equals(line.place().chunk()) && line.repeats(earlier.line())) {
                return true;
            }
        }
        return false;
    }

    /** A header may have a column named Na, Inf or true, so such words count only in a line of nothing else. */
    private boolean holdsValues(CsvLine line) {
        if (!options.flag(Option.HEADER, true)) {
            return true;
        }
        if (CsvWords.startsComment(line.field(0)) && !isValue(line.field(0))) {
            return false;
        }
        boolean onlyValues = true;
        for (String field : line.fields()) {
            if (parser.parse(field) && Double.isFinite(parser.value())) {
                return true;
            }
            onlyValues &= isValue(field);
        }
        return onlyValues;
    }

    private boolean isValue(String field) {
        return field.isEmpty()
                || parser.parse(field)
                || CsvWords.isFlag(field)
                || options.naStrings().contains(field);
    }

    /** Pandas names columns 0, 1, 2 unless it is told otherwise, after an empty corner above its index. */
    private boolean isNumberedHeader(CsvLine line) throws IOException {
        int corner = line.field(0).isEmpty() ? 1 : 0;
        int numbers = line.width() - corner;
        for (int i = 0; i < numbers; i++) {
            if (!line.field(corner + i).equals(Integer.toString(i))) {
                return false;
            }
        }
        if (!options.flag(Option.HEADER, true)
                || lines.stream().anyMatch(above -> above.line().width() >= Math.max(2, numbers - 1))
                || (corner == 0 && numbers < TELLING_RUN)) {
            return false;
        }
        Text below = csv.text().after(line.place().chunk(), line.place().line());
        if (corner == 1 && (statesHeader || numbers >= TELLING_RUN || new RowNames(line, below, csv).countTheRows())) {
            return true;
        }
        if (corner == 0 && !startsWithFractions(below)) {
            return false;
        }
        throw line.place()
                .error(
                        "this line could be a row, or a header that numbers the columns from 0",
                        lines.isEmpty()
                                ? "add header=TRUE or header=FALSE"
                                : "pass over the lines above it with skip=, and add header=TRUE or header=FALSE");
    }

    /** Whoever writes a decimal mark in every number would have written 0.0, 1.0, 2.0 in a row. */
    private boolean startsWithFractions(Text rows) throws IOException {
        List<CsvLine> first = CsvLine.first(1, rows, csv.separator());
        return !first.isEmpty()
                && first.get(0).fields().stream()
                        .allMatch(field ->
                                field.isEmpty() || (parser.parse(field) && parser.mark() != NumberParser.NO_MARK));
    }

    private Table table() throws IOException {
        int numbers = lines.size() - 1;
        CsvLine first = line(numbers);
        int span = span(first);
        int head = 0;
        while (head < numbers - 1 && isTitle(head, span)) {
            head++;
        }
        CsvLine header = numbers == 0 ? null : line(head);
        for (int i = statesHeader ? 1 : 0; header != null && i <= head; i++) {
            refuseIfRow(i, span);
        }
        int fields = width(first, header);
        boolean onlyTitle = header != null && header.width() <= 1 && fields > 1;
        Spaced top = lines.get(header == null ? 0 : head + 1);
        Place bare = top.bareAbove();
        Place start = bare != null && (fills || fields == 1) && !onlyTitle
                ? bare
                : top.line().place();
        Text rows = RepeatedHeaders.drop(csv, csv.text().after(start.chunk(), start.line() - 1));
        int firstField = header != null && hasRowNames(header, top.line(), rows) ? 1 : 0;
        for (int i = head + 1; i < numbers; i++) {
            requireValues(i, firstField);
        }
        if (header != null && firstField == 0) {
            if (statesHeader && onlyTitle && mayStandAboveTheHeader(head)) {
                throw header.place()
                        .error(
                                "this line looks like a title, so it is unclear which line is the header",
                                "delete the title or pass over it with skip=, or drop header=TRUE if the numbers start right below it");
            }
            if (bare == null && !options.has(Option.COLS)) {
                csv.refuseDecimalCommas(header, first, rows);
            }
        }
        return new Table(rows, firstField, fields - firstField, first.place(), first.size(), header != null);
    }

    /** The width of the table, which the first row understates if it ends in gaps. */
    private int span(CsvLine first) {
        int span = Math.max(1, first.width());
        for (Spaced above : lines) {
            span = above.line().size() == first.size()
                    ? Math.max(span, above.line().width())
                    : span;
        }
        return span;
    }

    /** A line that could name the columns is a title only if it is set apart, and then not if it is stated to be one. */
    private boolean isTitle(int position, int span) {
        int width = line(position).width();
        if (width < span && (width < 2 || width < span - 1)) {
            return true;
        }
        if (statesHeader && width >= span) {
            return false;
        }
        boolean setApart = false;
        for (int i = position + 1; i < lines.size() - 1; i++) {
            setApart |= lines.get(i).bareAbove() != null && lines.get(i + 1).bareAbove() == null;
        }
        return setApart || CsvWords.startsComment(line(position).field(0));
    }

    private boolean mayStandAboveTheHeader(int position) {
        return position > 0
                ? !CsvWords.startsComment(line(position).field(0))
                : lines.get(1).bareAbove() != null || line(0).size() > 1;
    }

    /** Fails if what would be dropped as a title or a header is likelier a row. */
    private void refuseIfRow(int position, int span) {
        CsvLine line = line(position);
        boolean onlyValues = true;
        boolean onlyLikeValues = true;
        boolean oneWord = span > 1;
        boolean laterGaps = true;
        for (int i = 0; i < line.width(); i++) {
            String field = line.field(i);
            onlyValues &= isValue(field);
            onlyLikeValues = onlyLikeValues && CsvWords.resemblesValue(field);
            oneWord &= field.equals(line.field(0));
            laterGaps = laterGaps && (i == 0 || CsvWords.isGapMark(field));
        }
        boolean onlyGaps = laterGaps && line.size() >= span && CsvWords.isGapMark(line.field(0));
        boolean gapsAfterRowName = laterGaps && span > 1 && position > 0;
        boolean isFull = line.width() == span;
        if (!onlyValues && (onlyGaps || (isFull && (onlyLikeValues || oneWord || gapsAfterRowName)))) {
            throw notANumber(position, 0);
        }
    }

    private boolean hasRowNames(CsvLine header, CsvLine firstRow, Text rows) throws IOException {
        return !isValue(firstRow.field(0))
                && options.size(Option.COLS) != firstRow.size()
                && new RowNames(header, rows, csv).areWords();
    }

    private void requireValues(int position, int firstField) {
        if (!line(position).fields().stream().skip(firstField).allMatch(this::isValue)) {
            throw notANumber(position, firstField);
        }
    }

    /** Separators at the end of a row make no column, unless a name, a stated size or a value for gaps asks for one. */
    private int width(CsvLine first, @Nullable CsvLine header) {
        int fields = first.size();
        int stated = options.size(Option.COLS);
        if (stated >= Math.max(1, first.width()) && stated <= fields) {
            return stated;
        }
        if (header != null && header.size() == fields && header.width() > 1) {
            return Math.max(first.width(), header.width());
        }
        return fills ? fields : Math.max(1, first.width());
    }

    private void explainWhyNoLineHasNumbers() {
        for (int i = statesHeader ? 1 : 0; i < lines.size(); i++) {
            if (line(i).fields().stream().allMatch(CsvWords::resemblesValue)) {
                throw notANumber(i, 0);
            }
        }
        if (lines.size() > 1) {
            throw notANumber(1, 0);
        }
    }

    private ScriptError notANumber(int position, int firstField) {
        CsvLine line = line(position);
        int field = firstField;
        while (field < line.width() - 1 && isValue(line.field(field))) {
            field++;
        }
        Place place = line.place().inColumn(field + 1);
        return CsvNumbers.notANumber(
                line.field(field),
                place,
                position == 0
                        ? CsvNumbers.IF_HEADER
                        : "; if this line is a header, add header=TRUE and skip="
                                + (place.chunk().lineInFile(place.line()) - 1) + " for the lines above it");
    }
}
