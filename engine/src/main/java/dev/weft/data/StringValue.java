package dev.weft.data;

import dev.weft.runtime.MemoryGuard;
import dev.weft.runtime.ScriptError;
import java.math.BigDecimal;

/** A string. */
public final class StringValue extends Scalar {
    private final String text;

    public StringValue(String text) {
        // It exists already, but one that keeps growing is stopped in time.
        MemoryGuard.charge(4L * text.length());
        this.text = text;
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public ValueType type() {
        return ValueType.STRING;
    }

    @Override
    public double asDouble() {
        throw new ScriptError(
                "expected a number, but got the string \"" + text + "\"", "convert it with as.double or as.integer");
    }

    /** The number that this spells: an int if it is a whole number in plain digits, so that no digit is lost. */
    public Scalar parse() {
        try {
            double number = Double.parseDouble(text);
            boolean inexact = Math.abs(number) >= 0x1p53 && Math.abs(number) <= 0x1p63;
            return inexact ? new IntValue(new BigDecimal(text.strip()).longValueExact()) : new DoubleValue(number);
        } catch (ArithmeticException notAnInt) {
            return new DoubleValue(Double.parseDouble(text));
        } catch (NumberFormatException e) {
            throw new ScriptError("\"" + text + "\" is not a number", "give digits, as in \"41.9\" or \"1e3\"");
        }
    }
}
