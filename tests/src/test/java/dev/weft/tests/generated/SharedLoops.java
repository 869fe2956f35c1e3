package dev.weft.tests.generated;

import java.util.ArrayList;
import java.util.List;

/** Seeded programs with a loop whose iterations multiply a shared matrix, in branches, inner loops and calls. */
final class SharedLoops {
    private final Dice dice;

    /** The columns that have a cell for each column of the shared matrix. */
    private final List<String> columns = new ArrayList<>(List.of("w"));

    private boolean inFunction;
    private int names;

    SharedLoops(long seed) {
        this.dice = new Dice(seed);
    }

    String program() {
        inFunction = true;
        String function = statements(1);
        inFunction = false;
        boolean parallel = dice.oneIn(2);
        return """
                fit = function(Matrix[Double] X, Matrix[Double] y, Matrix[Double] w, Double i) return (Matrix[Double] v, Double s) {
                %s  v = %s
                  s = sum(v)
                }
                n = %s
                m = %s
                X = rand(rows = n, cols = m, min = -1, max = 1, sparsity = %s, seed = 1) / m
                X[7, 2] = %s
                y = rand(rows = n, cols = 1, seed = 2)
                Start = rand(rows = m, cols = 40, min = -1, seed = 3)
                Start[1, 5] = %s
                W = matrix(0, m, 40)
                total = 0
                grown = y[1:2, ]
                last = y
                %s
                Start[1, ] = Start[2, ]
                print(total + " " + sum(grown) + " " + sum(last) + " " + sum(rand(rows = 2, cols = 1)))
                for (i in 1:40) { print(sum(W[, i] * seq(1, m)) + " " + 1 / as.scalar(W[m, i])) }
                """.formatted(
                function,
                dice.of("w", "w[1:m, ]", "w + 1").replace("m", "ncol(X)"),
                dice.of("20", "64", "101", "300"),
                dice.of("2", "9", "16", "21", "70"),
                dice.of("1", "1", "0.09"),
                dice.of("1", "1", "1", "1", "NaN", "Inf"),
                dice.of("1", "1", "NaN", "1e308"),
                Nests.around(
                        parallel ? "parfor" : "for",
                        dice.of("1:40", "1:11", "13:2", "seq(1, 39, 3)", "seq(1.5, 9)", "33:41"),
                        "w = Start[, i] * " + dice.of("1", "sum(Start[, j])") + "\n" + statements(2) + ending(parallel),
                        dice));
    }

    private String ending(boolean parallel) {
        StringBuilder text = new StringBuilder();
        if (dice.oneIn(2)) {
            text.append(dice.of(
                            "total += sum(X %*% w)",
                            "total = max(total, sum(w))",
                            "total += sum(" + call() + ")",
                            "if (i %% 3 == 0) { last = Start[, i] }",
                            "last = X %*% w"))
                    .append('\n');
        }
        if (!parallel && dice.oneIn(3)) {
            text.append(dice.of(
                            "grown = rbind(grown, t(X) %*% (X %*% w))",
                            "w = w + total", "grown = grown + sum(X %*% w)"))
                    .append('\n');
        }
        return text + "W[, i] = " + dice.of(column(), call(), "W[, i] + " + column()) + "\n";
    }

    private String call() {
        return "fit(X, y, " + dice.among(columns) + ", i)";
    }

    private String statements(int depth) {
        int known = columns.size();
        StringBuilder text = new StringBuilder();
        for (int count = 1 + dice.below(3); count > 0; count--) {
            text.append(statement(depth)).append('\n');
        }
        columns.subList(known, columns.size()).clear();
        return text.toString();
    }

    private String statement(int depth) {
        String name = "v" + names++;
        switch (dice.below(depth == 0 ? 5 : 10)) {
            case 0 -> {
                String text = name + " = " + column();
                columns.add(name);
                return text;
            }
            case 1 -> {
                return dice.oneIn(8)
                        ? "if (i == 9) { " + dice.of("stop(\"at \" + i)", "w = t(w)", "w = w[0, ]") + " }"
                        : "print(i + \" \" + sum(" + column() + "))";
            }
            case 2 -> {
                return inFunction
                        ? "w[1, 1] = i"
                        : dice.of("[w, " + name + "] = " + call(), "w = 0.5 * " + call(), "w = w + " + call());
            }
            case 3, 4 -> {
                return "w = " + column();
            }
            case 5, 6 -> {
                return "if (i %% " + (2 + dice.below(2)) + " == 0) {\n" + statements(depth - 1) + "} else {\n"
                        + statements(depth - 1) + "}";
            }
            case 7 -> {
                return name + " = i %% 4\nwhile (" + name + " > 0) {\n" + name + " = " + name + " - 1\n"
                        + statements(depth - 1) + "}";
            }
            default -> {
                return "for (" + name + " in 1:" + dice.of("2", "(1 + i %% 3)") + ") {\n" + statements(depth - 1) + "}";
            }
        }
    }

    private String column() {
        String w = dice.among(columns);
        String tall = dice.of(
                        "(X %*% w)",
                        "(1 / (1 + exp(X %*% w)) - y)",
                        "max(X %*% w, 0)",
                        "(y * i)",
                        "t(t(w) %*% t(X))",
                        "(seq(1, nrow(X)) == i)",
                        "rand(rows = nrow(X), cols = 1)",
                        "(X %*% w + rand(rows = nrow(X), cols = 1))",
                        "(X[, 1:2] %*% w[1:2, ])")
                .replaceAll("\\bw\\b", w);
        return dice.of(
                "t(X) %*% " + tall,
                w + " - 0.1 * (t(X) %*% " + tall + ")",
                "t(t(" + tall + ") %*% X)",
                "t(X * 2) %*% " + tall,
                "t(X * i) %*% " + tall,
                w + " * sum(" + tall + ")");
    }
}
