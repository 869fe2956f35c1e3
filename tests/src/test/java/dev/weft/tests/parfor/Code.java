package dev.weft.tests.parfor;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A generated expression or statement: its text, what it does to the {@link Oracle}, and which variables it names. */
record Code(String text, ToDoubleFunction<Oracle> meaning, Set<Mention> mentions) {
    /** @param family the operator of an update, with + for subtraction too; empty for any other mention */
    record Mention(String variable, How how, String family) {}

    enum How {
        READ,
        ASSIGN_WHOLE,
        ASSIGN_SLICE
    }

    static Code of(String text, ToDoubleFunction<Oracle> meaning, Code... parts) {
        Set<Mention> mentions = new HashSet<>();
        for (Code part : parts) {
            mentions.addAll(part.mentions);
        }
        return new Code(text, meaning, mentions);
    }

    static Code statement(String text, Consumer<Oracle> effect, Code... parts) {
        return of(
                text + "\n",
                oracle -> {
                    effect.accept(oracle);
                    return 0;
                },
                parts);
    }

    static Code block(List<Code> statements) {
        return of(
                statements.stream().map(Code::text).collect(Collectors.joining()),
                oracle -> {
                    statements.forEach(statement -> statement.run(oracle));
                    return 0;
                },
                statements.toArray(Code[]::new));
    }

    static Code number(long value) {
        return of(value < 0 ? "(" + value + ")" : "" + value, oracle -> (double) value);
    }

    static Code variable(String name) {
        return of(name, oracle -> oracle.read(name)).reading(name);
    }

    double run(Oracle oracle) {
        return meaning.applyAsDouble(oracle);
    }

    Code reading(String variable) {
        return with(new Mention(variable, How.READ, ""));
    }

    Code with(Mention mention) {
        Set<Mention> more = new HashSet<>(mentions);
        more.add(mention);
        return new Code(text, meaning, more);
    }

    Code op(String op, Code right) {
        DoubleBinaryOperator operation = operation(op);
        return of(
                spell(text, op, right.text),
                oracle -> operation.applyAsDouble(run(oracle), right.run(oracle)),
                this,
                right);
    }

    Code op(String op, long right) {
        return op(op, number(right));
    }

    Code call(String function, DoubleUnaryOperator operation) {
        return of(function + "(" + text + ")", oracle -> operation.applyAsDouble(run(oracle)), this);
    }

    Code truncated() {
        return call("as.integer", value -> (double) (long) value);
    }

    static String spell(String left, String op, String right) {
        return op.startsWith("m") ? op + "(" + left + ", " + right + ")" : "(" + left + " " + op + " " + right + ")";
    }

    static DoubleBinaryOperator operation(String op) {
        return switch (op) {
            case "+" -> (a, b) -> a + b;
            case "-" -> (a, b) -> a - b;
            case "*" -> (a, b) -> a * b;
            case "/" -> (a, b) -> a / b;
            case "%/%" -> (a, b) -> (double) (long) (a / b);
            case "%%" -> (a, b) -> a - (double) (long) (a / b) * b;
            case "min" -> Math::min;
            case "max" -> Math::max;
            case "<" -> (a, b) -> a < b ? 1 : 0;
            case ">=" -> (a, b) -> a >= b ? 1 : 0;
            case "==" -> (a, b) -> a == b ? 1 : 0;
            case "!=" -> (a, b) -> a != b ? 1 : 0;
            case "&" -> (a, b) -> a != 0 && b != 0 ? 1 : 0;
            case "|" -> (a, b) -> a != 0 || b != 0 ? 1 : 0;
            default -> throw new IllegalArgumentException(op);
        };
    }

    /** How a {@code parfor} with this body must treat each variable that it assigns. */
    Map<String, Oracle.Rule> rules() {
        Map<String, Oracle.Rule> rules = new HashMap<>();
        mentions.stream().collect(Collectors.groupingBy(Mention::variable)).forEach((variable, all) -> {
            Set<String> families = all.stream().map(Mention::family).collect(Collectors.toSet());
            if (families.size() == 1 && !families.contains("")) {
                rules.put(variable, Oracle.Rule.EXEMPT);
            } else if (all.stream().anyMatch(mention -> mention.how() == How.ASSIGN_WHOLE)) {
                rules.put(variable, Oracle.Rule.LEFT_OVERS);
            } else {
                rules.put(variable, Oracle.Rule.CELLS);
            }
        });
        return rules;
    }
}
