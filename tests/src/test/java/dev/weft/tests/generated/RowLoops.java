package dev.weft.tests.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded programs with a loop over short rows. Most suit batches; the rest come close, or fail. */
final class RowLoops {
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "+", "-", "*", "/", "^", "%%", "%/%", "<", ">=", "==");
    private static final List<String> FUNCTIONS = List.of("-", "abs", "exp", "log", "sqrt", "sin", "round", "sign");

    private final Random random;
    private final List<String> numbers = new ArrayList<>(List.of("i", "k", "c", "0", "-3", "2", "0.5", "TRUE"));
    private final List<String> rows =
            new ArrayList<>(List.of("X[i, ]", "X[i, ]", "Y[i + 1, ]", "w", "X[k, ]", "Z[i, ]"));

    private boolean rounds;

    RowLoops(long seed) {
        this.random = new Random(seed);
    }

    String program() {
        boolean parallel = random.nextBoolean();
        StringBuilder body = new StringBuilder();
        for (int statement = random.nextInt(4); statement > 0; statement--) {
            body.append(definition("v" + statement));
        }
        List<String> effects = new ArrayList<>(List.of(store(), random.nextBoolean() ? store() : ""));
        String overwrite = "Z[i, ] = Z[i, ] * " + pick(List.of("3", "-1", "i")) + "\n";
        effects.add(!parallel ? overwrite : random.nextInt(5) > 0 ? reduction() + overwrite : overwrite + reduction());
        Collections.shuffle(effects, random);
        effects.forEach(body::append);
        return """
                m = %d
                X = round(rand(rows = 40, cols = m, min = -9, max = 9, seed = 1)) / 3
                Y = rand(rows = %d, cols = m, seed = 2)
                W = rand(rows = m, cols = m, seed = 3)
                w = W[1, ]
                u = W[, 1]
                Z = round(X * 3)
                X[7, 2] = %s
                R = X + 1
                S = matrix(0, 40, 2)
                total = 0
                most = -Inf
                for (pass in 1:2) {
                  k = pass + 1
                  c = ifelse(pass == 1, 1.5, %s)
                  %s (i in 1:40) {
                %s  }
                }
                for (i in 1:40) {
                  print(as.scalar(S[i, 1]) + " " + as.scalar(S[i, 2]) + " " + total + " " + most)
                  for (j in 1:m) { print(as.scalar(R[i, j]) + " " + as.scalar(Z[i, j])) }
                }
                """.formatted(
                        List.of(2, 3, 8, 19, 40).get(random.nextInt(5)),
                        random.nextInt(8) == 0 ? 30 : 41,
                        pick(List.of("1", "1", "NaN", "Inf")),
                        pick(List.of("2.5", "0 / 0", "7", "9007199254740993")),
                        parallel ? "parfor" : "for",
                        body);
    }

    /** Whether the program that was made has a reduction whose rounding differs from that of {@code for}. */
    boolean rounds() {
        return rounds;
    }

    /** Most take their terms straight from rows that the loop may overwrite. */
    private String reduction() {
        rounds = random.nextInt(6) == 0;
        String exact = pick(List.of(
                "total += as.scalar(Z[i, 1])",
                "total = total - as.scalar(Z[i, 2])",
                "total = total - sum(Z[i, ])",
                "most = max(most, as.scalar(R[i, 2]) + 0)",
                "most = max(as.scalar(Z[i, 2]), most)"));
        return (rounds ? "total += sum(" + row(1) + ")" : exact) + "\n";
    }

    private String definition(String name) {
        boolean isRow = random.nextBoolean();
        Supplier<String> assignment = () -> name + " = " + (isRow ? row(2) : number(2)) + "\n";
        String text = maybeBranching(assignment);
        (isRow ? rows : numbers).add(name);
        return text;
    }

    private String store() {
        return switch (random.nextInt(8)) {
            case 0, 1 -> maybeBranching(() -> "R[i, ] = " + row(2) + "\n");
            case 2 -> "R[i, ] = R[i, ] / 2 + " + row(2) + "\n";
            case 3 -> "S[i, ] = R[i, 1:2]\nR[i, 1:2] = X[i, 1:2] * " + number(1) + "\n";
            case 4 -> "S[i, 2] = " + cell() + "\n";
            case 5 -> maybeBranching(() -> "S[i, " + (random.nextInt(9) == 0 ? 2 : 1) + "] = " + number(2) + "\n");
            default -> "S[i, 1] = sum(" + row(2) + ") + " + number(2) + "\n";
        };
    }

    private String maybeBranching(Supplier<String> statement) {
        return random.nextInt(3) > 0
                ? statement.get()
                : "if (" + number(1) + " > 1) {\n" + statement.get() + "} else {\n" + statement.get() + "}\n";
    }

    private String number(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 -> pick(numbers);
            case 1 -> pick(FUNCTIONS) + "(" + number(depth - 1) + ")";
            case 2 -> pick(List.of("sum", "mean", "min", "max", "prod", "sd")) + "(" + row(depth - 1) + ")";
            case 3 -> "as.scalar(" + cell() + ")";
            case 4 -> "ifelse(i > 9, " + number(depth - 1) + ", " + number(depth - 1) + ")";
            default -> combined(number(depth - 1), number(depth - 1));
        };
    }

    private String cell() {
        return pick(List.of("X[i, 2]", "(X[i, ] %*% u)", "rowSums(X[i, ] * w)", "rowIndexMax(X[i, ])", "w[1, 2]"));
    }

    private String row(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 0 -> pick(rows);
            case 1 -> pick(FUNCTIONS) + "(" + row(depth - 1) + ")";
            case 2 -> combined(row(depth - 1), number(depth - 1));
            case 3 -> combined(number(depth - 1), row(depth - 1));
            case 4 -> random.nextBoolean() ? combined(cell(), row(depth - 1)) : combined(row(depth - 1), cell());
            case 5 -> "(" + row(depth - 1) + " %*% W)";
            case 6 -> "ifelse(" + row(depth - 1) + " > 0, " + row(depth - 1) + ", " + number(depth - 1) + ")";
            default -> combined(row(depth - 1), row(depth - 1));
        };
    }

    private String combined(String left, String right) {
        return "((" + left + ") " + pick(OPERATORS) + " (" + right + "))";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
