package dev.weft.io;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;

/** Steps through the records of a chunk of csv text. Fields lose their padding, and become strings only on demand. */
final class CsvRows {
    static final int MAX_FIELD_CHARS = 1 << 24;

    private final TextChunk chunk;
    private final Iterator<CsvRows> records;
    private char[] chars = new char[256];

    /** Field i is the characters from {@code bounds[i]} up to {@code bounds[i + 1]}. */
    private int[] bounds = new int[16];

    private boolean[] quoted = new boolean[16];
    private int size;
    private long line;

    CsvRows(TextChunk chunk, String separator) {
        this.chunk = chunk;
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_FIELD_CHARS)
                .build(new Collector(), chunk.reader())
                .iterator();
    }

    static boolean isPadding(char c) {
        return c == ' ' || c == '\t' || (c > '~' && Character.isSpaceChar(c));
    }

    /** A blank line is a record of one empty field. */
    boolean next() throws IOException {
        try {
            return records.hasNext() && records.next() != null;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            String message = String.valueOf(e.getMessage());
            throw place(size)
                    .error(
                            message.startsWith("Unexpected")
                                    ? "text follows the quote that closes this field"
                                    : message.startsWith("Unclosed")
                                            ? "the quote that opens this field is never closed"
                                            : "this field is past the limit of " + MAX_FIELD_CHARS + " characters",
                            "put quotes around the whole field, and double any quote inside it");
        }
    }

    int size() {
        return size;
    }

    /** Whether no field holds anything. */
    boolean isBare() {
        return bounds[size] == 0;
    }

    boolean isBlankLine() {
        return size == 1 && isBare() && !quoted[0];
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

    Place place() {
        return new Place(chunk, line, 0);
    }

    Place place(int field) {
        return new Place(chunk, line, field + 1);
    }

    ScriptError wrongWidth(int expected, Place model) {
        return place().error(
                        "expected " + expected + (expected == 1 ? " field" : " fields") + ", as on line "
                                + model.chunk().lineInFile(model.line())
                                + (model.chunk().location().equals(chunk.location())
                                        ? ""
                                        : " of " + model.chunk().location().name())
                                + ", but found " + size,
                        "give every row the same number of fields; quote a field that holds the separator, or name another with sep=");
    }

    private final class Collector extends CsvCallbackHandler<CsvRows> {
        @Override
        protected void beginRecord(long startingLine) {
            line = startingLine;
            size = 0;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
            int from = offset;
            int until = offset + length;
            while (!inQuotes && from < until && isPadding(buffer[from])) {
                from++;
            }
            while (!inQuotes && from < until && isPadding(buffer[until - 1])) {
                until--;
            }
            int end = bounds[size] + until - from;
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
            addField(chars, 0, 0, false);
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
            return CsvRows.this;
        }
    }
}
