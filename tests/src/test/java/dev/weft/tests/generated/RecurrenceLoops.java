package dev.weft.tests.generated;

import java.util.List;

/** Seeded programs with a loop whose iterations each step some numbers and a short row. Some fail, or do not suit lanes. */
final class RecurrenceLoops {
    private final Dice dice;

    RecurrenceLoops(long seed) {
        this.dice = new Dice(seed);
    }

    String program() {
        String start = "a = %s; b = %s; hits = %s; up = FALSE; state = P[i, ]\n"
                .formatted(
                        dice.of("i / 7", "0", "i", "-0.0", "as.scalar(P[i, 1])"),
                        dice.of("0.5", "1 / (i - 3)", "as.scalar(rand(rows = 1, cols = 1))"),
                        dice.of("0", "i", "67108860"));
        String loop = "for (t in %s) {\n%s}\n"
                .formatted(
                        dice.of("1:6", "1:6", "6:1", "seq(1, 3, 0.5)", "1:(2 + i %% 2)", "4:4", "1:9"), statements(1));
        String steps = start + (dice.oneIn(4) ? "for (pass in 1:2) {\n" + loop + "b = b + pass }\n" : loop)
                + "text = a + \" \" + 1 / b + \" \" + hits + \" \" + up + \" \" + t + \" \" + sum(state)\n";
        return """
                step = function(Matrix[Double] P, Matrix[Double] x, Matrix[Double] A, Integer i, Integer j, Double c) return (String text) {
                %s}
                P = rand(rows = 20, cols = 3, min = -2, seed = 1)
                x = rand(rows = 8, cols = 1, seed = 2)
                A = rand(rows = 3, cols = 3, seed = 3)
                c = %s
                total = 0
                %s
                print(total)
                """.formatted(
                steps,
                dice.of("0.3", "2", "NaN"),
                Nests.around(
                        dice.of("for", "parfor"),
                        "1:20",
                        (dice.oneIn(3) ? "text = step(P, x, A, i, j, c)\n" : steps) + "print(text)\ntotal += i\n",
                        dice));
    }

    private String statements(int depth) {
        StringBuilder text = new StringBuilder();
        for (int count = 1 + dice.below(3); count > 0; count--) {
            text.append(statement(depth)).append('\n');
        }
        return text.toString();
    }

    private String statement(int depth) {
        return switch (dice.below(depth == 0 ? 5 : 6)) {
            case 0, 1 -> dice.of("a", "b") + " = " + number(2);
            case 2 -> dice.of("hits = hits + 1", "hits = hits + t * up", "hits = -hits", "up = a > b", "up = !up");
            case 3 -> dice.of("old = a; a = b; b = old", "a = a * c; b = a", "a = 1.5");
            case 4 -> dice.of("state = state %*% A", "state = state * b + P[t, ]", "state = state / sum(abs(state))");
            default ->
                "if (%s) {\n%s}%s"
                        .formatted(
                                dice.of("up", "a < b", "t > 2"),
                                statements(0),
                                dice.oneIn(2) ? "" : " else {\n" + statements(0) + "}");
        };
    }

    private String number(int depth) {
        if (depth == 0) {
            return dice.oneIn(30)
                    ? "as.scalar(P[i, 2])"
                    : dice.of("a", "b", "a", "b", "c", "t", "i", "j", "0.25", "as.scalar(x[t, 1])", "max(state)");
        }
        return dice.oneIn(4)
                ? dice.of("sin", "exp", "-", "abs", "sqrt", "tanh", "log") + "(" + number(depth - 1) + ")"
                : "(" + number(depth - 1) + " " + dice.among(List.of("+", "-", "*", "/", "+", "*", "^")) + " "
                        + number(depth - 1) + ")";
    }
}
