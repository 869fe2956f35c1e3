package dev.weft.tests.parfor;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The variables that a generated loop starts with. Each value is known at compile time or only at the loop's entry. */
final class Inputs {
    static final int SIZE = 48;

    private static final String FUNCTIONS = """
            hidden = function(double v) return (double w) { w = sum(matrix(v, 1, 1)) }
            next = function(double v) return (double w) { w = v + 1 }
            total = function(matrix[double] M) return (double v) { v = sum(M); M[1, 1] = -1 }
            both = function(double v) return (double low, double high) { low = v %% 5; high = v %% 7 }
            """;

    private final Random random;
    private final boolean hides;
    private final List<Code> statements = new ArrayList<>();
    private final Map<String, Value> values = new HashMap<>();
    private final Map<String, String> starts = new HashMap<>();

    Inputs(Random random) {
        this.random = random;
        hides = random.nextBoolean();
        statements.add(Code.statement(FUNCTIONS, oracle -> {}));
        for (String name : List.of("i", "j", "l", "t", "u", "lo", "hi")) {
            declare(name, "1", 1, 1, cell -> 1);
        }
        declare("s", random.nextBoolean() ? "3" : "3.0", 1, 1, cell -> 3);
        declare("text", "'>'", 1, 1, cell -> 0);
        declare("T", "matrix(2, 8, 1)", 8, 1, cell -> 2);
        declare("L", "list(" + "0, ".repeat(SIZE - 1) + "0)", SIZE, 1, cell -> 0);
        declare("F", "as.frame(matrix(1, " + SIZE + ", " + SIZE + "))", SIZE, SIZE, cell -> 1);
        scalar("k", random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(4));
        scalar("h", random.nextInt(10));
        double x = List.of(0.5, 1.0, 1.5, 2.0, 3.0, 0.7, 1.1, 4.0 / 3).get(random.nextInt(8));
        declare("x", isHidden() ? "hidden(" + x + ")" : "" + x, 1, 1, cell -> x);
        values.put("x", new DoubleValue(x));
        matrix("A");
        matrix("B");
        table();
    }

    Code code() {
        return Code.block(statements);
    }

    /** Prints every variable that a loop may assign; of a large one, the cells that have changed. */
    Code printAll() {
        StringBuilder text = new StringBuilder("print(toString(list(i, j, l, t, u, s, text)))\n");
        text.append("print(toString(t(T)) + toString(L))");
        for (String name : List.of("A", "B", "F")) {
            String changes = "as.matrix(" + name + ") - as.matrix(" + starts.get(name) + ")";
            text.append("\nprint(toString(" + changes + ", rows = -1, cols = -1, sparse = TRUE))");
        }
        return Code.statement(text.toString(), oracle -> {});
    }

    Map<String, Value> values() {
        return values;
    }

    /** A whole number, which the compiler may or may not see. */
    Code number(long value) {
        return isHidden() ? hidden(value) : Code.number(value);
    }

    static Code hidden(long value) {
        return Code.number(value).call("hidden", same -> same).truncated();
    }

    private boolean isHidden() {
        return hides && random.nextBoolean();
    }

    private void scalar(String name, long value) {
        declare(name, number(value).text(), 1, 1, cell -> (double) value);
        values.put(name, new IntValue(value));
    }

    private void matrix(String name) {
        if (random.nextInt(10) == 0) {
            // Large and empty enough to be stored sparsely.
            declare(name, "table(seq(1, 130), seq(1, 130))", 130, 130, cell -> cell % 131 == 0 ? 1 : 0);
            values.put(name, DenseMatrix.allocate(130, 130));
        } else {
            String cells = "seq(0, " + (SIZE * SIZE - 1) + ") %% 7";
            declare(
                    name,
                    "matrix(" + cells + ", " + number(SIZE).text() + ", " + SIZE + ")",
                    SIZE,
                    SIZE,
                    cell -> cell % 7);
            values.put(name, DenseMatrix.allocate(SIZE, SIZE));
        }
    }

    /** P is a permutation, or nearly one. */
    private void table() {
        List<Integer> entries =
                new ArrayList<>(IntStream.rangeClosed(1, 16).boxed().toList());
        Collections.shuffle(entries, random);
        if (random.nextBoolean()) {
            entries.set(random.nextInt(8), entries.get(random.nextInt(8)));
        }
        String text = entries.stream().map(String::valueOf).collect(Collectors.joining(" "));
        declare("P", "matrix('" + text + "', 16, 1)", 16, 1, entries::get);
    }

    private void declare(String name, String value, int rows, int cols, IntToDoubleFunction cells) {
        starts.put(name, value);
        statements.add(Code.statement(name + " = " + value, oracle -> oracle.declare(name, rows, cols, cells)));
    }
}
