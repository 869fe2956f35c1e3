package dev.weft.syntax;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.program.Escapes;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** The values that literals and command-line arguments spell. */
public final class Literals {
    private Literals() {}

    /** The value of {@code pi}, {@code Inf} or {@code NaN}; null for any other name. */
    public static @Nullable Scalar constant(String name) {
        return switch (name) {
            case "pi" -> new DoubleValue(Math.PI);
            case "Inf" -> new DoubleValue(Double.POSITIVE_INFINITY);
            case "NaN" -> new DoubleValue(Double.NaN);
            default -> null;
        };
    }

    static IntValue integer(String digits, Span span) {
        try {
            return new IntValue(Long.parseLong(digits));
        } catch (NumberFormatException e) {
            throw new ScriptError("this number is too large for a 64-bit int", "add `.0` to make it a double").at(span);
        }
    }

    /** The text of a string literal, given with its quotes. */
    public static String string(String quoted, Span span) {
        String text = quoted.substring(1, quoted.length() - 1);
        for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
            int escape = text.codePointAt(at + 1);
            if (!Escapes.isAllowed(escape)) {
                throw new ScriptError(
                                "this string has the unknown escape `\\"
                                        + Character.toString(escape).strip() + "`",
                                "the escapes are \\n \\t \\r \\b \\f \\\" and \\'; in a path, use `/`")
                        .at(span);
            }
        }
        return Escapes.unescape(text);
    }

    /** A command-line value, whose text decides its type. */
    static Scalar argument(String text) {
        if (text.equals("TRUE") || text.equals("FALSE")) {
            return BooleanValue.of(text.equals("TRUE"));
        }
        try {
            return new IntValue(Long.parseLong(text));
        } catch (NumberFormatException notAnInt) {
            try {
                return new DoubleValue(Double.parseDouble(text));
            } catch (NumberFormatException notANumber) {
                return new StringValue(Escapes.unescape(text));
            }
        }
    }
}
