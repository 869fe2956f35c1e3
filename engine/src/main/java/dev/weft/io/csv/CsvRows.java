package dev.weft.io.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.text.BoundedReader;
import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Place;
import dev.weft.io.text.TextChunk;
import dev.weft.io.text.Words;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;

/** Steps through the records of a chunk of csv text. Fields lose their padding, and become strings only on demand. */
public final class CsvRows {
    /** In place of a separator: any run of spaces, as between aligned columns. No option can be empty. */
    static final String ALIGNED = "";

    private static final int MAX_FIELD_CHARS = 1 << 24;

    /** What a field counts for in the length of a line, beside its text. */
    private static final int CHARS_PER_FIELD = 4;

    private final int longestLine = Allocation.longestLine();

    private final int longestField = Math.min(longestLine, MAX_FIELD_CHARS);
    private final TextChunk chunk;
    private final BoundedReader input;
    private final boolean aligned;
    private final Iterator<CsvRows> records;
    private char[] chars = new char[256];

    /** Field i is the characters from {@code bounds[i]} up to {@code bounds[i + 1]}. */
    private int[] bounds = new int[16];

    private boolean[] quoted = new boolean[16];
    private int size;
    private long line;

    public CsvRows(TextChunk chunk, String separator) {
        this.chunk = chunk;
        this.aligned = separator.equals(ALIGNED);
        this.input = new BoundedReader(
                chunk, longestField, () -> badField("this field is past the limit of " + longestField + " characters"));
        this.records = CsvReader.builder()
                .fieldSeparator(aligned ? " " : separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Integer.MAX_VALUE)
                .build(new Collector(), input)
                .iterator();
    }

    /** A blank line is a record of one empty field. */
    public boolean next() throws IOException {
        try {
            return records.hasNext() && records.next() != null;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            throw explain(e);
        }
    }

    /** FastCSV wraps what the reader and the collector throw. Its own faults are about quotes, and all of one class. */
    private ScriptError explain(CsvParseException fault) {
        if (fault.getCause() instanceof ScriptError ours) {
            return ours;
        }
        if (fault.getCause() instanceof Cancellation.Cancelled cancelled) {
            throw cancelled;
        }
        if (fault.getCause() instanceof Error fatal) {
            throw fatal;
        }
        return badField(
                input.hasEnded()
                        ? "the quote that opens this field is never closed"
                        : "text follows the quote that closes this field");
    }

    private ScriptError badField(String problem) {
        return place(size)
                .error(problem, "put quotes around the whole field, and double any quote inside it; or set sep=");
    }

    int size() {
        return size;
    }

    /** Whether no field holds anything. */
    boolean isBare() {
        return bounds[size] == 0;
    }

    /** The fields up to the last that holds something. */
    int width() {
        int width = size;
        while (width > 0 && isEmpty(width - 1)) {
            width--;
        }
        return width;
    }

    boolean isBlankLine() {
        return size == 1 && isBare() && !quoted[0];
    }

    /** A line of just two quotes, which is how pandas writes a gap in a single column. */
    boolean isQuotedGap() {
        return size == 1 && isBare() && quoted[0];
    }

    boolean isQuoted(int field) {
        return quoted[field];
    }

    boolean isEmpty(int field) {
        return bounds[field] == bounds[field + 1];
    }

    /** Padding inside quotes is kept. */
    String text(int field) {
        return new String(chars, bounds[field], bounds[field + 1] - bounds[field]);
    }

    /** Whether a field is a number, which the parser then holds. */
    boolean parse(int field, NumberParser parser) {
        return quoted[field]
                ? parser.parse(text(field).strip())
                : parser.parse(chars, bounds[field], bounds[field + 1]);
    }

    /** The lines below this record. No more records can be asked for. */
    TextChunk rest() throws IOException {
        return chunk.afterLines(next() ? line - 1 : Long.MAX_VALUE);
    }

    Place place() {
        return new Place(chunk, line, 0);
    }

    Place place(int field) {
        return new Place(chunk, line, field + 1);
    }

    /** For a record that does not have the fields of the one at {@code model}. */
    ScriptError wrongWidth(int expected, Place model) {
        DataPath file = model.chunk().location();
        String where = "line " + model.chunk().lineInFile(model.line())
                + (file.equals(chunk.location()) ? "" : " of " + file.name());
        return place().error(
                        "expected " + expected + (expected == 1 ? " field" : " fields") + ", as on " + where
                                + ", but found " + size,
                        "give every row the same number of fields: delete titles and notes or pass over them with skip=, quote a field that holds the separator, or set sep=");
    }

    private final class Collector extends CsvCallbackHandler<CsvRows> {
        @Override
        protected void beginRecord(long startingLine) {
            input.startAnother();
            line = startingLine;
            size = 0;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
            input.startAnother();
            int from = offset;
            int until = offset + length;
            while (!inQuotes && from < until && Words.isPadding(buffer[from])) {
                from++;
            }
            while (!inQuotes && from < until && Words.isPadding(buffer[until - 1])) {
                until--;
            }
            if (aligned && from == until && !inQuotes) {
                return;
            }
            append(buffer, from, until, inQuotes);
        }

        private void append(char[] buffer, int from, int until, boolean inQuotes) {
            int end = bounds[size] + until - from;
            if (end + size * CHARS_PER_FIELD > longestLine) {
                throw place().lineTooLong();
            }
            if (end > chars.length) {
                chars = Arrays.copyOf(chars, 2 * end);
            }
            if (size + 1 == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
                quoted = Arrays.copyOf(quoted, bounds.length);
            }
            System.arraycopy(buffer, from, chars, bounds[size], until - from);
            quoted[size] = inQuotes;
            bounds[++size] = end;
        }

        @Override
        protected void setEmpty() {
            append(chars, 0, 0, false);
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {
            throw new IllegalStateException("comments are turned off");
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return size;
        }

        @Override
        protected CsvRows buildRecord() {
            if (size == 0) {
                setEmpty();
            }
            return CsvRows.this;
        }
    }
}
