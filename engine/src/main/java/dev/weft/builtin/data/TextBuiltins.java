package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Invocation;
import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.io.TextLayout;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.ScriptError;
import java.util.IllegalFormatConversionException;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.MissingFormatArgumentException;
import org.jspecify.annotations.Nullable;

/** The built-ins that show values, and those that end a run with a message. */
public final class TextBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("print", "toString", "stop", "assert");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "print" ->
                builtin.takesAtLeast(1, "x, ...")
                        .about("Prints a line. With further values, the first is a format of Java's `String.format`.")
                        .results(0)
                        .effect(Effect.PRINTS)
                        .runs(TextBuiltins::print);
            case "toString" ->
                builtin.takes("target", "rows?", "cols?", "decimal?", "sep?", "linesep?", "sparse?")
                        .about(
                                "The top-left corner as text: by default 100 rows and columns (-1 for all) with 3 decimals. `sparse=TRUE` lists the non-zeros.")
                        .yields(Fact.STRING)
                        .runs(call -> new StringValue(layout(call).show(call.value("target"))));
            case "stop" ->
                builtin.takes("message")
                        .about("Ends the run with an error.")
                        .results(0)
                        .effect(Effect.STOPS)
                        .runs(TextBuiltins::stop);
            case "assert" ->
                builtin.takes("condition")
                        .about("Ends the run with an error unless the condition holds.")
                        .results(0)
                        .effect(Effect.STOPS)
                        .runs(TextBuiltins::check);
            default -> null;
        };
    }

    private static Value print(Invocation call) {
        call.context().print(call.size() == 1 ? TextLayout.DEFAULT.show(call.get(0)) : format(call));
        return BooleanValue.TRUE;
    }

    @SuppressWarnings("OrphanedFormatString") // The messages speak of formats.
    private static String format(Invocation call) {
        if (!(call.get(0) instanceof StringValue format)) {
            throw new ScriptError(
                    "print with several arguments needs a format string first, but got "
                            + call.get(0).describe(),
                    "join the parts with +, or start with a format such as \"%s %s\"");
        }
        Object[] arguments = new Object[call.size() - 1];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = formattable(call.get(i + 1));
        }
        String subject = "the format \"" + format.text() + "\"";
        try {
            return String.format(Locale.ROOT, format.text(), arguments);
        } catch (IllegalFormatConversionException e) {
            throw new ScriptError(
                    subject + " has a %" + e.getConversion() + " that does not fit the type of its argument",
                    "use %d for an int, %f for a double and %s for anything, or convert with as.integer or as.double");
        } catch (MissingFormatArgumentException e) {
            throw new ScriptError(
                    subject + " has no argument for " + e.getFormatSpecifier(),
                    "pass one for each placeholder, and write %% for a percent sign");
        } catch (IllegalFormatException e) {
            throw new ScriptError(
                    subject + " is malformed (" + e.getMessage() + ")",
                    "use placeholders such as %d, %8.3f and %s, and write %% for a percent sign");
        }
    }

    private static Object formattable(Value value) {
        return switch (value.type()) {
            case INT -> ((Scalar) value).asLong();
            case DOUBLE -> ((Scalar) value).asDouble();
            case BOOLEAN -> ((Scalar) value).asBoolean();
            default -> TextLayout.DEFAULT.show(value);
        };
    }

    private static TextLayout layout(Invocation call) {
        TextLayout usual = TextLayout.DEFAULT;
        long decimal = (long) call.number("decimal", usual.decimal());
        if (decimal < 0 || decimal > TextLayout.MAX_DECIMAL) {
            throw new ScriptError(
                    "toString cannot show " + decimal + " decimal places",
                    "give decimal from 0 to " + TextLayout.MAX_DECIMAL);
        }
        return new TextLayout(
                (long) call.number("rows", (double) usual.rows()),
                (long) call.number("cols", (double) usual.cols()),
                (int) decimal,
                call.text("sep", usual.sep()),
                call.text("linesep", usual.linesep()),
                call.flag("sparse", usual.sparse()));
    }

    private static Value stop(Invocation call) {
        throw new ScriptError(
                TextLayout.DEFAULT.show(call.value("message")),
                "the script called stop; see the condition that leads here");
    }

    private static Value check(Invocation call) {
        if (!call.scalar("condition").asBoolean()) {
            throw new ScriptError("assertion failed", "print the values in the condition to see why it is false");
        }
        return BooleanValue.TRUE;
    }
}
