package dev.weft.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.program.Expr;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import dev.weft.runtime.Spelling;
import dev.weft.syntax.DmlParser.LoopParameterContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Validates the parameters of one {@code parfor}. */
public final class ParforParameters {
    private static final List<String> NAMES = List.of(
            "check",
            "par",
            "taskpartitioner",
            "tasksize",
            "datapartitioner",
            "resultmerge",
            "mode",
            "opt",
            "log",
            "profile");

    /** A value as written. Its word is its text, if it is a bare name or a literal. */
    private record Given(Expr value, @Nullable String word, Span span) {}

    private final Map<String, Given> given = new HashMap<>();

    private ParforParameters() {}

    public static ParforOptions read(List<LoopParameterContext> written, ExpressionBuilder expressions, Tokens tokens) {
        ParforParameters parameters = new ParforParameters();
        Set<String> seen = new HashSet<>();
        for (LoopParameterContext parameter : written) {
            String spelling = parameter.NAME().getText();
            String name = spelling.toLowerCase(Locale.ROOT);
            Span place = tokens.span(parameter.getStart());
            if (!NAMES.contains(name)) {
                throw new ScriptError(
                                "parfor has no parameter `" + spelling + "`",
                                Spelling.suggest(name, NAMES, "the parameters are " + String.join(", ", NAMES)))
                        .at(place);
            }
            if (!seen.add(name)) {
                throw new ScriptError("the parfor parameter `" + name + "` is given twice", "remove one of them")
                        .at(place);
            }
            Expr value = expressions.build(parameter.expression());
            String word = word(value);
            if (!"UNSPECIFIED".equalsIgnoreCase(word)) {
                parameters.given.put(name, new Given(value, word, tokens.span(parameter.expression())));
            }
        }
        return parameters.given.isEmpty() ? ParforOptions.DEFAULTS : parameters.options();
    }

    private static @Nullable String word(Expr value) {
        if (value instanceof Expr.Literal literal && literal.value() instanceof Scalar scalar) {
            return scalar.text();
        }
        return value.variableName();
    }

    private ParforOptions options() {
        ParforOptions defaults = ParforOptions.DEFAULTS;
        return new ParforOptions(
                flag("check", defaults.check()),
                count("par"),
                choice("taskpartitioner", TaskPartitioner.values()),
                count("tasksize"),
                choice("datapartitioner", ParforOptions.DataPartitioner.values()),
                choice("resultmerge", ParforOptions.ResultMerge.values()),
                choice("mode", ParforOptions.Mode.values()),
                Objects.requireNonNullElse(choice("opt", ParforOptions.Optimizer.values()), defaults.optimizer()),
                Objects.requireNonNullElse(choice("log", ParforOptions.LogLevel.values()), defaults.log()),
                flag("profile", defaults.profile()));
    }

    private boolean flag(String name, boolean absent) {
        String digit = choice(name, new String[] {"0", "1"});
        return digit == null ? absent : digit.equals("1");
    }

    private <T> @Nullable T choice(String name, T[] allowed) {
        Given parameter = given.get(name);
        if (parameter == null) {
            return null;
        }
        StringJoiner words = new StringJoiner(", ");
        for (T candidate : allowed) {
            if (candidate.toString().equalsIgnoreCase(parameter.word())) {
                return candidate;
            }
            words.add(candidate.toString());
        }
        throw wrongValue(name, parameter, "give one of " + words);
    }

    /** Only a literal can be checked here; the executor checks the rest. */
    private @Nullable Expr count(String name) {
        Given parameter = given.get(name);
        if (parameter == null) {
            return null;
        }
        if (!(parameter.value() instanceof Expr.Literal literal)) {
            return parameter.value();
        }
        Scalar number = Literals.argument(requireNonNull(parameter.word()));
        if ((number instanceof IntValue || number instanceof DoubleValue) && number.asLong() >= 1) {
            return new Expr.Literal(new IntValue(number.asLong()), literal.span());
        }
        throw wrongValue(name, parameter, "give a whole number, 1 or more");
    }

    private static ScriptError wrongValue(String name, Given parameter, String advice) {
        String value = parameter.word() == null ? "computed" : "`" + parameter.word() + "`";
        return new ScriptError("the parfor parameter `" + name + "` cannot be " + value, advice).at(parameter.span());
    }
}
