package dev.weft.data;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.MemoryGuard;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A string. A long one that keeps being added to takes time in proportion to what is added. */
public final class StringValue extends Scalar {

    /** The start of a buffer that only grows. */
    private record Prefix(StringBuilder buffer, int length) {
        String text() {
            synchronized (buffer) {
                return buffer.substring(0, length);
            }
        }

        /** Null if another string has gone on from here. */
        @Nullable
        Prefix plus(String more) {
            synchronized (buffer) {
                return buffer.length() == length ? new Prefix(buffer.append(more), buffer.length()) : null;
            }
        }
    }

    /** A string, or a prefix until its text is needed. Threads may see either. */
    private Object content;

    public StringValue(String text) {
        this(text, text.length());
    }

    private StringValue(Object content, int newChars) {
        // They exist already, but a string that keeps growing is stopped in time.
        MemoryGuard.charge(4L * newChars);
        this.content = content;
    }

    public StringValue plus(String more) {
        Prefix longer = content instanceof Prefix prefix ? prefix.plus(more) : null;
        if (longer != null) {
            return new StringValue(longer, more.length());
        }
        String text = text();
        if (!Threshold.STRING_BUFFER.isReachedBy(text.length()) || more.length() > text.length() / 8) {
            return new StringValue(text.concat(more));
        }
        StringBuilder buffer =
                new StringBuilder(text.length() + more.length()).append(text).append(more);
        return new StringValue(new Prefix(buffer, buffer.length()), buffer.length());
    }

    public int length() {
        Object seen = content;
        return seen instanceof Prefix prefix ? prefix.length : ((String) seen).length();
    }

    @Override
    public String text() {
        Object seen = content;
        if (!(seen instanceof Prefix prefix)) {
            return (String) seen;
        }
        String text = prefix.text();
        content = text;
        return text;
    }

    @Override
    public ValueType type() {
        return ValueType.STRING;
    }

    @Override
    public double asDouble() {
        throw new ScriptError(
                "expected a number, but got the string \"" + text() + "\"", "convert it with as.double or as.integer");
    }

    /** The number that this spells: an int if it is a whole number in plain digits, so that no digit is lost. */
    public Scalar parse() {
        String text = text();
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
