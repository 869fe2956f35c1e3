package dev.weft.io.csv;

import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.NumberParser;
import dev.weft.io.text.Place;
import dev.weft.runtime.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one chunk with either decimal mark, and keeps what shows whether that was right: a file uses one
 * mark only, and 1.234 alone does not say whether it is about one or about a thousand.
 */
final class CsvNumbers {
    static final String IF_HEADER = "; if this line is a header, add header=TRUE";

    private static final String NO_GROUPING = "save the numbers without thousands separators";

    /** The first number with some mark, and whether any number shows that the mark is a decimal one. */
    private static final class Use {
        final Place place;
        final String text;
        boolean certain;

        Use(Place place, String text) {
            this.place = place;
            this.text = text;
        }
    }

    private final NumberParser parser;
    private @Nullable Use point;
    private @Nullable Use comma;

    CsvNumbers(String decimalMarks) {
        this.parser = new NumberParser(decimalMarks);
    }

    /** Whether a field is a number, which {@link #value} then is. */
    boolean parse(CsvRows row, int field) {
        if (!row.parse(field, parser)) {
            return false;
        }
        if (parser.mark() == '.') {
            point = note(point, row, field);
        } else if (parser.mark() == ',') {
            comma = note(comma, row, field);
        }
        return true;
    }

    double value() {
        return parser.value();
    }

    private Use note(@Nullable Use earlier, CsvRows row, int field) {
        Use use = earlier != null ? earlier : new Use(row.place(field), row.text(field));
        use.certain |= !parser.markMayGroup();
        return use;
    }

    /** Fails unless the marks in all chunks of a file leave no doubt. */
    static void check(List<CsvNumbers> chunks, CsvText csv, FileOptions options) {
        Use point = null;
        Use comma = null;
        for (CsvNumbers chunk : chunks) {
            point = merge(point, chunk.point);
            comma = merge(comma, chunk.comma);
        }
        if (point != null && comma != null) {
            Use odd = comma.certain ? point : comma;
            Use other = comma.certain ? comma : point;
            throw odd.place.error(
                    Place.quote(odd.text) + " and " + Place.quote(other.text) + " (" + other.place
                            + ") mix points and commas",
                    "use one decimal mark, and " + NO_GROUPING);
        }
        // Semicolons go with decimal commas, and all other separators with points. The other mark has to prove itself.
        boolean semicolons = csv.separator().equals(";");
        Use unusual = !semicolons ? comma : csv.guessed() ? point : null;
        if (unusual != null && !unusual.certain && !options.has(Option.DEC)) {
            throw unusual.place.error(
                    Place.quote(unusual.text) + " could have a decimal mark or a thousands separator",
                    "add dec=\"" + (semicolons ? "." : ",") + "\" if it is a decimal mark; otherwise " + NO_GROUPING);
        }
    }

    private static @Nullable Use merge(@Nullable Use earlier, @Nullable Use later) {
        if (earlier != null && later != null) {
            earlier.certain |= later.certain;
        }
        return earlier != null ? earlier : later;
    }

    /** The remedy depends on what the text looks like, and ends in the given words. */
    static ScriptError notANumber(String text, Place place, String moreAdvice) {
        place.requireDecoded(text);
        String advice;
        if (text.matches("(?s)[-+.\\deE]+([ |:;,\t]+[-+.\\deE]+){1,3}(?:[ |:;,\t].*)?")) {
            advice = NO_GROUPING + ", or, if these are several numbers, name their separator with sep=";
        } else if (text.matches("[^\\p{L}\\p{Nd}]*\\p{Nd}\\P{L}*")) {
            advice =
                    "write plain numbers such as -1234.5, without thousands separators, brackets, currency or percent signs";
        } else {
            advice = "correct it, mark it as missing with naStrings=" + Place.quote(text)
                    + ", or read it as text: into a frame, with the type string";
        }
        return place.error(Place.quote(text) + " is not a number", advice + moreAdvice);
    }
}
