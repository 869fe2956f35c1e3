package dev.weft.tests.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes random statements for one place in a program. No {@code parfor} that it makes has a dependency. */
final class Statements {
    /** What a whole program has in common. One that is {@code cellByCell} keeps to what loops compile, for the most part. */
    record Style(Dice dice, Expressions.Numbers numbers, boolean cellByCell, boolean calls, boolean reduces) {}

    /** Makes a statement that updates a result or a reduction of an enclosing {@code parfor}. */
    private interface Update extends Function<Expressions, String> {}

    private final Style style;
    private final Dice dice;
    private final List<Variable> readable;
    private final List<Variable> writable;
    private final List<Update> results;
    private final List<Update> reductions;
    private final int depth;
    private final Expressions expressions;

    Statements(Style style, List<Variable> readable, List<Variable> writable) {
        this(style, readable, writable, List.of(), List.of(), 0);
    }

    private Statements(
            Style style,
            List<Variable> readable,
            List<Variable> writable,
            List<Update> results,
            List<Update> reductions,
            int depth) {
        this.style = style;
        this.dice = style.dice;
        this.readable = readable;
        this.writable = writable;
        this.results = results;
        this.reductions = reductions;
        this.depth = depth;
        this.expressions = new Expressions(dice, style.numbers, readable, style.calls);
    }

    String several(int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(depth < 3 && dice.oneIn(3 + 2 * depth) ? compound() : simple())
                    .append('\n');
        }
        return text.toString();
    }

    private String compound() {
        return switch (dice.below(4)) {
            case 0 -> "if (" + expressions.number(2) + ") {\n" + body(readable) + "} else {\n" + body(readable) + "}";
            case 1 -> parfor();
            default -> loop();
        };
    }

    String loop() {
        String k = counter().name();
        String body = body(with(counter()));
        return dice.oneIn(3)
                ? k + " = 0\nwhile (" + k + " < 4) {\n" + k + " += 1\n" + body + "}"
                : "for (" + k + " in " + dice.of("1:4", "6:3", "seq(1, 6, 2)", "seq(2, " + expressions.index() + ", 1)")
                        + ") {\n" + body + "}";
    }

    private Variable counter() {
        return Variable.counter("k" + depth);
    }

    private List<Variable> with(Variable variable) {
        return Stream.concat(readable.stream(), Stream.of(variable)).toList();
    }

    private String body(List<Variable> visible) {
        return new Statements(style, visible, writable, results, reductions, depth + 1).several(1 + dice.below(4));
    }

    /** Gives each variable a role: private, result, reduction or none. */
    String parfor() {
        String k = counter().name();
        List<Variable> visible = new ArrayList<>(with(counter()));
        List<Variable> privates = new ArrayList<>();
        List<Update> written = new ArrayList<>();
        List<Update> reduced = new ArrayList<>(reductions);
        StringBuilder after = new StringBuilder();
        for (Variable variable : writable) {
            int role = dice.below(8);
            if (role < 3 && variable.kind() != Variable.Kind.LIST) {
                privates.add(variable);
            } else if (role < 5
                    && (variable.rows().equals("n") || variable.rows().equals("m"))) {
                String row = dice.of(k, k, "7 - " + k, "as.scalar(shuffle[" + k + ", 1])");
                written.add(result(variable, row));
                if (variable.kind() == Variable.Kind.MATRIX) {
                    visible.add(new Variable(
                            variable.name() + "[" + row + ", ]", Variable.Kind.OWN_ROW, "1", variable.cols()));
                }
            } else if (role == 5 && style.reduces && variable.kind() != Variable.Kind.LIST) {
                reduced.add(reduction(variable));
                after.append('\n').append(variable.name()).append(" = ").append(expressions.reduced(variable.name()));
            } else {
                continue;
            }
            visible.remove(variable);
        }
        StringBuilder body = new StringBuilder();
        for (Variable variable : privates) {
            body.append(assign(variable, new Expressions(dice, style.numbers, visible, style.calls)))
                    .append('\n');
            visible.add(variable);
        }
        Statements inside = new Statements(style, visible, privates, written, reduced, depth + 1);
        body.append(inside.several(2 + dice.below(3)));
        for (Update update : inside.updates()) {
            body.append(update.apply(inside.expressions)).append('\n');
        }
        String options = dice.of("", "", ", par=2", ", taskpartitioner=NAIVE", ", tasksize=2");
        return "parfor (" + k + " in " + dice.of("1:6", "5:2") + options + ") {\n" + body + "}" + after;
    }

    private List<Update> updates() {
        return Stream.concat(results.stream(), reductions.stream()).toList();
    }

    private Update result(Variable variable, String row) {
        String name = variable.name();
        if (variable.kind() == Variable.Kind.LIST) {
            return from -> name + "[" + row + "] = " + from.matrix(variable.rows(), variable.cols());
        }
        return from -> {
            if (style.cellByCell || dice.oneIn(3)) {
                String cell = name + "[" + row + ", " + Variable.at(variable.cols(), from.index()) + "]";
                return cell + " = " + dice.of(from.cell(1), from.reduced("(" + from.cell(0) + " - " + cell + ")"));
            }
            String slice = name + "[" + row + ", ]";
            if (dice.oneIn(4)) {
                // Fills a sparse matrix until it may turn dense, and empties it again.
                return slice + " = " + slice + " * 0 + 1\n" + slice + " = (" + slice + " < " + from.index()
                        + " - 4) * -1";
            }
            String value = from.matrix("1", variable.cols());
            return slice + " = " + dice.of(value, from.reduced("(" + value + " - " + slice + ")"));
        };
    }

    private Update reduction(Variable variable) {
        String name = variable.name();
        if (variable.kind() == Variable.Kind.NUMBER) {
            String form = dice.of("@ += #", "@ = @ - #", "@ = max(@, #)", "@ = @ | #");
            return from -> form.replace("@", name).replace("#", from.cellValue(1));
        }
        return switch (style.cellByCell ? 0 : dice.below(3)) {
            case 0 -> from -> from.cellOf(variable) + " += " + from.cell(1);
            case 1 ->
                from -> name + "[" + Variable.at(variable.rows(), from.index()) + ", ] += "
                        + from.matrix("1", variable.cols());
            default -> from -> name + " += " + from.matrix(variable.rows(), variable.cols());
        };
    }

    private String simple() {
        if (dice.oneIn(120)) {
            return "if (" + expressions.number(1) + ") " + failure();
        }
        if (depth == 0 && dice.oneIn(12)) {
            return growing();
        }
        if (!updates().isEmpty() && dice.oneIn(4)) {
            return dice.among(updates()).apply(expressions);
        }
        if (writable.isEmpty() || dice.oneIn(15)) {
            return "print(" + (dice.oneIn(2) ? expressions.number(2) : expressions.aggregate()) + ")";
        }
        Variable target = dice.among(writable);
        if (target.kind() == Variable.Kind.NUMBER) {
            return assignNumber(target);
        }
        if (target.kind() == Variable.Kind.LIST) {
            return target.name() + "[" + expressions.index() + "] = "
                    + expressions.matrix(target.rows(), target.cols());
        }
        if (dice.oneIn(5) || (style.cellByCell && !dice.oneIn(8))) {
            return target.is(Variable.Kind.MATRIX, "1", "1")
                    ? target.name() + " = " + expressions.cell(2)
                    : expressions.cellOf(target) + " = " + dice.of(expressions.cell(2), expressions.cellValue(2));
        }
        return assignMatrix(target);
    }

    /** Keeps an early state of what grows, which later steps must leave alone. */
    private String growing() {
        return """
            Grown = %s; Early = Grown; text = "grown by rows"
            for (step in 1:16) {
              Grown = rbind(Grown, %s + step); text = text + step %%%% 3
              if (step == 14) { Early = Grown; Grown = rbind(Grown, Grown[1, ]); Other = rbind(Early, Grown[2, ]) }
            }
            print(text); print(sum(Grown > 9) + " " + sum(Early > 9) + " " + sum(Other > 2))""".formatted(expressions.matrix("m", "m"), expressions.matrix("1", "m"));
    }

    private String failure() {
        return dice.of(
                "stop(\"at \" + " + expressions.index() + ")",
                "unused = as.scalar(D[" + expressions.index() + " - 3, 1])",
                "unused = D %*% D",
                "unused = 4611686018427387904 * " + expressions.index());
    }

    private String assign(Variable target, Expressions from) {
        if (target.kind() == Variable.Kind.NUMBER) {
            return target.name() + " = " + from.number(2);
        }
        return target.name() + " = " + from.matrix(target.rows(), target.cols());
    }

    private String assignNumber(Variable target) {
        return switch (dice.below(style.cellByCell ? 20 : 6)) {
            case 0 -> target.name() + " = " + expressions.aggregate();
            case 1 -> swap(target);
            case 2 ->
                style.calls
                        ? "[" + target.name() + ", " + like(target).name() + "] = f(" + expressions.number(1) + ")"
                        : "";
            default -> target.name() + " = " + expressions.number(1 + dice.below(3));
        };
    }

    private String assignMatrix(Variable target) {
        boolean callable = style.calls && target.is(Variable.Kind.MATRIX, "n", "m");
        return switch (dice.below(8)) {
            case 0 -> swap(target);
            case 1, 2 -> assignSlice(target);
            case 3 ->
                callable
                        ? "[" + target.name() + ", " + like(target).name() + "] = g(" + expressions.matrix("n", "m")
                                + ")"
                        : ragged(target);
            default -> assign(target, expressions);
        };
    }

    private String assignSlice(Variable target) {
        String rows = dice.of(target.rows(), "1", target.rows().equals("n") ? "m" : "1");
        String cols = dice.of(target.cols(), target.cols(), "1");
        return target.name() + "[" + expressions.range(rows, target.rows()) + ", "
                + expressions.range(cols, target.cols()) + "] = " + expressions.matrix(rows, cols);
    }

    /** Goes through a matrix whose height and sparsity change with a counter. */
    private String ragged(Variable target) {
        if (!target.rows().equals("m")) {
            return assign(target, expressions);
        }
        String product = "(t(T) %*% abs(T %*% " + expressions.matrix("m", target.cols()) + "))";
        return "height = max(1, n - (" + expressions.index() + " - 1) ^ 5)\n"
                + "T = " + expressions.matrix("n", "m") + "\n"
                + "T = T[1:height, ] * " + Expressions.mask("height", "m", "1 / " + expressions.index() + " ^ 2") + "\n"
                + target.name() + " = " + expressions.reduced(product);
    }

    private String swap(Variable target) {
        String other = like(target).name();
        return "spare = " + target.name() + "; " + target.name() + " = " + other + "; " + other + " = spare";
    }

    private Variable like(Variable target) {
        return dice.among(writable.stream()
                .filter(variable -> variable.is(target.kind(), target.rows(), target.cols()))
                .toList());
    }
}
