package dev.weft.tests.generated;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes a random program from a seed. It ends by printing a digest of most of its variables. */
public final class Programs {
    /** Starts a line that shows which zeros are negative, and so also whether a matrix is sparse. */
    static final String ZERO_SIGNS = "signs ";

    private record Size(int rows, int cols, double sparsity) {}

    private static final List<Size> SMALL = List.of(
            new Size(7, 6, 1),
            new Size(9, 8, 0.08),
            new Size(70, 17, 1),
            new Size(130, 12, 0.1),
            new Size(100, 50, 0.04),
            new Size(600, 16, 1));
    /** Past the size from which blocks are planned for exact shapes and fused by rows. */
    private static final List<Size> LARGE = List.of(new Size(4200, 32, 1), new Size(4200, 32, 0.04));

    /** Never assigned, so that every shape can always be made. */
    private static final Variable DATA = Variable.matrix("D", "n", "m");

    private static final List<Variable> VARIABLES = List.of(
            Variable.number("x"),
            Variable.number("y"),
            Variable.number("p"),
            Variable.number("q"),
            Variable.matrix("A", "n", "m"),
            Variable.matrix("B", "n", "m"),
            Variable.matrix("C", "n", "m"),
            Variable.matrix("G", "m", "m"),
            Variable.matrix("u", "n", "1"),
            Variable.matrix("w", "m", "1"),
            Variable.matrix("r", "1", "m"),
            Variable.matrix("c", "1", "1"),
            new Variable("L", Variable.Kind.LIST, "n", "m"));

    private final Dice dice;
    private final Expressions.Numbers numbers;
    private final Size size;
    private final boolean hasGaps;
    private final boolean reduces;

    public Programs(long seed, Expressions.Numbers numbers) {
        this.dice = new Dice(seed);
        this.numbers = numbers;
        this.size = dice.among(dice.oneIn(25) ? LARGE : SMALL);
        this.hasGaps = dice.oneIn(3);
        this.reduces = !dice.oneIn(3);
    }

    boolean reduces() {
        return reduces;
    }

    public String mixed() {
        return program(dice.oneIn(4), main -> main.several(4) + main.loop() + "\n" + main.several(4));
    }

    String ofLoopsOverCells() {
        return program(true, main -> main.loop() + "\n" + main.several(3) + main.loop());
    }

    /** Writes to the large matrices between its statements, which shows any storage that is wrongly shared. */
    String ofWritesToSharedValues() {
        String writes = "A[1, 1] = 5; B[2, 2] = 6; C[3, 3] = 7\n";
        return program(false, main -> main.parfor() + "\n" + writes + main.several(4) + writes);
    }

    String ofParfors() {
        return program(dice.oneIn(5), main -> main.parfor() + "\n" + main.several(2) + main.parfor());
    }

    private String program(boolean cellByCell, Function<Statements, String> body) {
        List<Variable> readable =
                Stream.concat(VARIABLES.stream(), Stream.of(DATA)).toList();
        StringBuilder text = new StringBuilder(functions(cellByCell));
        text.append("n = " + size.rows + "; m = " + size.cols + "; shuffle = matrix(\"3 1 6 2 5 4\", 6, 1)\n");
        text.append(start(DATA));
        VARIABLES.forEach(variable -> text.append(start(variable)));
        Statements.Style style = new Statements.Style(dice, numbers, cellByCell, true, reduces);
        text.append(body.apply(new Statements(style, readable, VARIABLES))).append('\n');
        // What is not printed dies early, and its buffer is reused.
        VARIABLES.stream().filter(variable -> !dice.oneIn(4)).forEach(variable -> text.append(digest(variable)));
        return text.append("print(sum(t(A) %*% tanh(A %*% w / 70) / 3))\n").toString();
    }

    private String functions(boolean cellByCell) {
        Statements.Style style = new Statements.Style(dice, numbers, cellByCell, false, reduces);
        List<Variable> scalars = List.of(Variable.number("a"), Variable.number("b"), Variable.matrix("e", "1", "1"));
        Expressions overScalars = new Expressions(dice, numbers, scalars, false);
        List<Variable> matrices = List.of(Variable.matrix("P", "n", "m"), Variable.matrix("Q", "n", "m"));
        List<Variable> readable =
                Stream.concat(matrices.stream(), Stream.of(DATA)).toList();
        return """
            f = function(double a, int b = 2) return (double s, int j) {
            e = as.matrix(b); j = b + 1
            if (%s) s = %s else s = a
            }
            g = function(matrix[double] D, matrix[double] Q = D) return (matrix[double] P, matrix[double] Q) {
            n = nrow(D); m = ncol(D); shuffle = 7 - seq(1, 6); P = D
            %s}
            """.formatted(
                        overScalars.number(1),
                        overScalars.number(2),
                        new Statements(style, readable, matrices).several(dice.below(3)));
    }

    private String start(Variable variable) {
        boolean isSparse = size.sparsity < 1 && variable.rows().equals("n") && !dice.oneIn(4);
        String mask = isSparse ? " * " + Expressions.mask("n", variable.cols(), Double.toString(size.sparsity)) : "";
        String cells = "(rand(rows=%s, cols=%s, min=-4, max=4)%s)".formatted(variable.rows(), variable.cols(), mask);
        String value = switch (variable.kind()) {
            case MATRIX ->
                dice.oneIn(10)
                        ? "matrix(0, " + variable.rows() + ", " + variable.cols() + ")"
                        : numbers == Expressions.Numbers.REAL ? cells : "round" + cells;
            case LIST -> "list(D, D, D, D, D, D)";
            default -> dice.of("1", "-3", "0.5", "TRUE");
        };
        String name = variable.name();
        boolean hasGap = hasGaps && variable.kind() == Variable.Kind.MATRIX && dice.oneIn(3);
        String cell = Variable.at(variable.rows(), dice.of("2", "6")) + ", "
                + Variable.at(variable.cols(), dice.of("1", "5"));
        String gap = numbers == Expressions.Numbers.REAL ? dice.of("NaN", "NaN", "Inf") : "NaN";
        return name + " = " + value + "\n" + (hasGap ? name + "[" + cell + "] = " + gap + "\n" : "");
    }

    private static String digest(Variable variable) {
        return switch (variable.kind()) {
            case MATRIX -> digest(variable.name());
            case LIST -> "for (k in 1:6) {\n" + digest("as.matrix(" + variable.name() + "[k])") + "}\n";
            default -> "print(" + variable.name() + ")\n";
        };
    }

    private static String digest(String matrix) {
        return """
            places = matrix(seq(1, length(@)), nrow(@), ncol(@))
            print(sum(replace(target=@ %% 1e9, pattern=NaN, replacement=0.25) * places))
            print("%s" + sum((1 / -@ < 0) * places))
            """.replace("%s", ZERO_SIGNS).replace("@", matrix);
    }
}
