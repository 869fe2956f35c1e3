package dev.weft.io.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Scalars as files spell them. */
public final class ScalarText {
    /** Longer than any spelling of a long that a program writes, and short enough to convert at once. */
    private static final int MAX_INT_LENGTH = 100;

    private ScalarText() {}

    /** Null if the text is no value of that type. Nothing is rounded to make it one. */
    public static @Nullable Scalar parse(String text, ValueType type) {
        return switch (type) {
            case DOUBLE -> {
                NumberParser number = new NumberParser(".");
                yield number.parse(text.strip()) ? new DoubleValue(number.value()) : null;
            }
            case INT -> parseInt(text.strip());
            case BOOLEAN ->
                switch (text.strip().toLowerCase(Locale.ROOT)) {
                    case "true", "1", "1.0" -> BooleanValue.TRUE;
                    case "false", "0", "0.0" -> BooleanValue.FALSE;
                    default -> null;
                };
            default -> new StringValue(text);
        };
    }

    private static @Nullable Scalar parseInt(String text) {
        try {
            return text.length() > MAX_INT_LENGTH ? null : new IntValue(new BigDecimal(text).longValueExact());
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }

    /** A cell of a frame, where {@code NA} in a column that is not of strings is null. */
    public static @Nullable Scalar parseCell(String text, ValueType type, Place place) {
        if (type != ValueType.STRING && text.equalsIgnoreCase("NA")) {
            return null;
        }
        Scalar value = parse(place.requireDecoded(text), type);
        if (value == null) {
            throw place.error(
                    Place.quote(text) + " is not " + type.withArticle() + ", as the schema says",
                    "correct the cell or the schema; header=TRUE marks a line of names, and naStrings= a missing value");
        }
        return value;
    }

    public static String format(Scalar value) {
        return switch (value.type()) {
            case DOUBLE -> append(new StringBuilder(), value.asDouble()).toString();
            case BOOLEAN -> String.valueOf(value.asBoolean());
            default -> value.text();
        };
    }

    /** The shortest digits that read back as the same double, laid out as {@link Double#toString} does. */
    public static StringBuilder append(StringBuilder text, double value) {
        int whole = (int) value;
        if (whole == value && whole != 0 && Math.abs(value) < 1e7) {
            return text.append(whole).append(".0");
        }
        return text.append(NumberOutput.toString(value, true));
    }

    /** In quotes, with its own quotes doubled, as in RFC 4180. */
    public static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
