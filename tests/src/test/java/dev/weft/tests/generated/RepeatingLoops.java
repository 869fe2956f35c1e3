package dev.weft.tests.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Makes a program whose iterations repeat work: a loop that filters by one group after another, or a nest over pairs.
 * Keys and numbers also change in ways that must keep a loop from reusing anything. It has no reduction.
 */
final class RepeatingLoops {
    private final Dice dice;
    private int outputs;

    RepeatingLoops(long seed) {
        dice = new Dice(seed);
    }

    String program() {
        boolean groups = dice.oneIn(2);
        String loop = groups ? overGroups() : overPairs();
        return """
            digest = function(matrix[double] M) return (double d) {
            d = nrow(M) + ncol(M) / 7
            if (length(M) > 0) {
            places = matrix(seq(1, length(M)), nrow(M), ncol(M))
            d = d + sum(replace(target=M, pattern=NaN, replacement=0.25) * places) + sum((1 / -M < 0) * places)
            }
            }
            first = function(matrix[double] M) return (double d) { for (r in 1:1) { M[1, 1] = M[1, 1] + 1; d = sum(M) } }
            n = %s
            V = rand(rows=n, cols=8, min=-4, max=4) * (rand(rows=n, cols=8) < %s)
            K = round(rand(rows=n, cols=3, min=-1, max=%s))
            K[2, 1] = NaN; K[3, 1] = -0.0; K[4, 1] = 0.5; K[5, 2] = Inf
            ids = matrix("2 NaN -0 1 0.5 9 0 -1", 8, 1)
            F = as.frame(V[, 1:2]); W = t(V); mask = matrix(0, n, 1); Y = mask
            R = matrix(0, 64, %d)
            for (pass in 1:2) {
            key = %s
            %s
            K[1, ] = K[6, ] + pass; V[1, ] = V[2, ] + pass; print(digest(R %%%% 1e9))
            }
            %s
            """.formatted(
                dice.of("9", "70", "300"),
                dice.of("1", "1", "0.08"),
                dice.of("0", "3", "6"),
                outputs + 1,
                dice.of("K[, 1]", "K[, 1]", "K[, 2] + 0", "matrix(1, n, 1)", "t(K[, 1])", "t(K[, 1] * V[, 1] > 0)"),
                loop,
                dice.of("", "print(digest(mask) + digest(Y))"));
    }

    private String overGroups() {
        boolean parallel = dice.oneIn(2);
        String vector = dice.of("key", "key", "K[, 1]", "K[, pass]", "abs(K[, 1])", "as.matrix(F[, 1])", "V[, 2]");
        String number = dice.of("g", "g - 2", "(g - 2) / 2", "ids[g, 1]", "as.scalar(ids[g, 1])", "(g > 3)");
        String test = dice.oneIn(4) && !number.startsWith("ids") ? number + " == " + vector : vector + " == " + number;
        Supplier<String> mask = () -> dice.oneIn(3) ? "(" + test + ")" : "mask";
        String body = several(() -> onMask(mask, parallel));
        return "%s (g in 1:8) {\nmask = %s\n%s}"
                .formatted(parallel ? "parfor" : "for", test, body)
                .replace("@", "g");
    }

    private String onMask(Supplier<String> mask, boolean parallel) {
        String m = mask.get();
        String filter = "removeEmpty(target=%s, select=" + m + dice.of("", ", empty.return=FALSE") + ")";
        return switch (dice.below(16)) {
            case 0, 1, 2 ->
                output("digest(" + filter.formatted(dice.of("V", "V[, 3]", "K") + ", margin=\"rows\"") + ")");
            case 3 -> output("sum(" + filter.formatted(m + ", margin=\"rows\"") + ")");
            case 4 -> output("digest(" + filter.formatted("W, margin=\"cols\"") + ")");
            case 5 -> output("digest(as.matrix(" + filter.formatted("F, margin=\"rows\"") + "))");
            case 6, 7 -> output("sum(" + m + ")");
            case 8 -> "if (sum(" + m + ") > 1) {\n" + onMask(mask, parallel) + "}\n";
            case 9 -> output(dice.of("digest(" + m + ")", "first(" + m + ")", "mean(" + m + ")", "nrow(" + m + ")"));
            case 10 ->
                dice.of(
                        "mask[1, 1] = g\n",
                        "Y = mask\n",
                        "mask = 1 - mask\n",
                        "L = list(mask); mask = as.matrix(L[1])\n");
            case 11 -> "for (c in 1:3) " + output("as.scalar(mask[1, 1]) + c * sum(mask)");
            case 12 -> "P = matrix(0, 3, 1)\nparfor (c in 1:3) P[c, 1] = c * sum(mask)\n" + output("sum(P)");
            case 13 -> parallel ? "" : dice.of("K[g, 1] = 2\n", "key[1, 1] = g\n", "g = g %% 3 + 1\n");
            case 14 ->
                dice.oneIn(3) ? "if (g == 7) " + output("sum(" + filter.formatted("ids, margin=\"rows\"") + ")") : "";
            default ->
                "Z = " + "removeEmpty(target=V, margin=\"rows\", select=" + m + ")" + "\nZ[1, 1] = g\n"
                        + output("digest(Z)");
        };
    }

    private String overPairs() {
        boolean parallel = dice.oneIn(2);
        String inner = dice.of("1:6", "1:6", "(i + 1):7", "6:1");
        String body = several(this::onPair);
        String loop = dice.oneIn(3) ? "parfor" : "for";
        String change = parallel ? "" : dice.of("", "", "V[3, i] = i\n", "shift = i\n");
        return "shift = pass\n%s (i in 1:5) {\nX = V[, i]\n%s%s (j in %s) {\nY = %s\n%s}\n}"
                .formatted(
                        parallel ? "parfor" : "for",
                        change,
                        loop,
                        inner,
                        dice.of("V[, j]", "V[, j]", "t(W[j, ])", "V[, j] - mean(V[, j])", "V[, j] + i"),
                        body)
                .replace("@", "(i - 1) * 8 + j");
    }

    private String onPair() {
        return switch (dice.below(10)) {
            case 0, 1, 2 -> output(statistic() + " * sum(X * " + column() + ")");
            case 3 -> "Z = " + column() + "\nZ[1, 1] = i\n" + output("sum(Z * X)");
            case 4 ->
                "k = " + dice.of("j", "7 - j %% 2", "(i + j) %% 8 + 1", "j > 3", "j / 1") + "\n"
                        + output("sum(V ^ 2 * k) + " + statistic()) + output("max(V * k) + 1 / min(abs(V) * -(k - 1))");
            case 5 -> "if (i != j) {\n" + onPair() + "}\n";
            case 6 -> "for (c in 1:2) " + output(statistic() + " + sum(V[, c] * j) + i");
            case 7 ->
                "k = 1\nwhile (k < 4) { s = sd(V[, k]) + " + statistic() + "; k = k + 1 }\n"
                        + output("s + sum(V[, k])");
            case 8 -> output(dice.of("first", "digest") + "(" + column() + ")");
            default ->
                dice.oneIn(3)
                        ? "if (i > 3) " + output("sum(V[, j + 2])")
                        : dice.of("Y = Y * i\n", "Y = V[, i]\n", "Y[2, 1] = i\n", "if (i > 2) Y = K[, 3]\n");
        };
    }

    private String statistic() {
        return dice.of(
                "sd(Y)",
                "sum(" + column() + ")",
                "median(V[, j])",
                "sum(V[, j] * shift)",
                "sum(t(V) %*% tanh(V %*% V[1:8, j])) / sum(V * j)",
                "sum(K[, 1] == j)");
    }

    private String column() {
        return dice.of(
                "Y",
                "exp(Y / 4)",
                "order(target=Y, by=1)",
                "cumsum(V[, j])",
                "(V %*% V[1:8, j])",
                "removeEmpty(target=Y, margin=\"rows\", select=matrix(1, n, 1))",
                "rowSums(V * j)");
    }

    private String several(Supplier<String> statement) {
        List<String> statements = new ArrayList<>();
        for (int left = 2 + dice.below(4); left > 0; left--) {
            statements.add(statement.get());
        }
        return String.join("", statements);
    }

    /** Each has a column of the result, and {@code @} stands for the iteration's row. */
    private String output(String number) {
        return "R[@, " + ++outputs + "] = " + number + "\n";
    }
}
