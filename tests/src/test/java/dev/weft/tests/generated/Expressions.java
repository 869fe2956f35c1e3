package dev.weft.tests.generated;

import java.util.ArrayList;
import java.util.List;

/** Makes random expressions over some variables. */
public final class Expressions {
    static final int LEAST_SIDE = 6;

    /** What the cells of a program's matrices are. */
    public enum Numbers {
        /** Small and whole, so that no order of adding rounds, and no branch can turn on a last bit. */
        WHOLE,
        /** As {@link #WHOLE}, and every matrix that is stored is a new one. */
        WHOLE_AND_COPIED,
        /** Fractions, whose bits show the order of adding. */
        REAL
    }

    /** An expression, and a bound on the size of its cells. */
    private record Term(String text, double bound) {}

    private static final double STORED_BOUND = 8;
    /** The products of two such terms add up exactly along any side. */
    private static final double OPERAND_BOUND = 1e6;

    private static final double LONGEST_SIDE = 5000;

    private final Dice dice;
    private final Numbers numbers;
    private final List<Variable> readable;
    private final boolean calls;

    /** @param calls whether the program's functions may be called */
    Expressions(Dice dice, Numbers numbers, List<Variable> readable, boolean calls) {
        this.dice = dice;
        this.numbers = numbers;
        this.readable = readable;
        this.calls = calls;
    }

    /** An int, a double or a boolean, made from numbers and single cells. */
    String number(int depth) {
        if (depth == 0) {
            return dice.oneIn(3) ? literal() : name(Variable.Kind.NUMBER, index());
        }
        String a = number(depth - 1);
        String b = number(dice.below(depth));
        return switch (dice.below(12)) {
            case 0, 1, 2, 3 -> "(" + a + dice.of(" + ", " - ", " + ", " - ", " * ", " / ") + b + ")";
            case 4 -> "(" + a + dice.of(" %% ", " %/% ", " ^ ") + dice.of("2", "3", "2.5") + ")";
            case 5 -> "(" + a + dice.of(" < ", " >= ", " == ", " != ", " & ", " | ") + b + ")";
            case 6 -> dice.of("min(", "max(") + a + ", " + b + ")";
            case 7 -> "(" + dice.of("-", "!", "abs", "round", "sqrt", "exp", "sign", "is.nan") + "(" + a + "))";
            case 8 -> dice.oneIn(2) ? "as.integer(" + a + " %% 9)" : dice.of("as.double(", "as.logical(") + a + ")";
            case 9 -> "ifelse(" + number(0) + ", " + a + ", " + b + ")";
            case 10 -> calls ? dice.of("f(" + a + ")", "f(b=" + index() + ", a=" + a + ")") : a;
            default -> asNumber(cell(depth - 1));
        };
    }

    private String literal() {
        return dice.oneIn(40)
                ? dice.of("4611686018427387904", "9007199254740993", "NaN", "Inf")
                : dice.of("0", "1", "2", "7", "0.1", "2.0", "TRUE", "FALSE");
    }

    /** Adding 0 hides the sign of a zero, which is the one thing that the order of an exact sum can change. */
    private static String asNumber(String cell) {
        return "(as.scalar(" + cell + ") + 0)";
    }

    String aggregate() {
        Term operand = operand(dice.of("n", "m"), dice.of("m", "1"), 2);
        return "(" + dice.of("sum", "sum", "min", "max") + "(" + operand.text + ") + 0)";
    }

    /** A 1 x 1 matrix, made from numbers and single cells. */
    String cell(int depth) {
        if (depth > 0 && !dice.oneIn(3)) {
            String right = dice.oneIn(2) ? cell(depth - 1) : cellValue(depth - 1);
            return "((" + cell(depth - 1) + dice.of(" + ", " - ", " * ", " > ", " & ") + right + ") %% 8)";
        }
        if (!all(Variable.Kind.OWN_ROW).isEmpty() && dice.oneIn(3)) {
            Variable row = dice.among(all(Variable.Kind.OWN_ROW));
            return row.name().replaceFirst("]$", Variable.at(row.cols(), index()) + "]");
        }
        Variable matrix = dice.among(all(Variable.Kind.MATRIX));
        return matrix.is(Variable.Kind.MATRIX, "1", "1") ? matrix.name() : cellOf(matrix);
    }

    String cellOf(Variable matrix) {
        return matrix.name() + "[" + Variable.at(matrix.rows(), index()) + ", " + Variable.at(matrix.cols(), index())
                + "]";
    }

    /** A number that a cell may hold. */
    String cellValue(int depth) {
        return "(as.integer(" + number(depth) + " %% 5)" + (numbers == Numbers.REAL ? " / 3)" : ")");
    }

    String index() {
        String literal = Integer.toString(1 + dice.below(LEAST_SIDE));
        return dice.oneIn(4) ? literal : name(Variable.Kind.COUNTER, literal);
    }

    /** A matrix that a variable may hold, which is often another variable or a part of one. */
    String matrix(String rows, String cols) {
        String text = within(STORED_BOUND, term(rows, cols, dice.oneIn(3) ? 0 : dice.below(4))).text;
        return numbers == Numbers.WHOLE_AND_COPIED ? "(" + text + " + 0)" : text;
    }

    /** Ones in about this share of the cells. Unlike {@code rand}, it has the same cells whether it is sparse or dense. */
    static String mask(String rows, String cols, String share) {
        String labels = "ceil(rand(rows=ceil(" + rows + " * " + cols + " * " + share + "), cols=1, min=0.01, max=@))";
        return "(table(%s, %s, %s, %s) > 0)"
                .formatted(labels.replace("@", rows), labels.replace("@", cols), rows, cols);
    }

    /** Brings cells back to the size that a variable may hold. */
    String reduced(String matrix) {
        return "(" + matrix + (numbers == Numbers.REAL ? " %% 7.3)" : " %% 8)");
    }

    private Term within(double bound, Term term) {
        return term.bound <= bound ? term : new Term(reduced(term.text), STORED_BOUND);
    }

    private Term operand(String rows, String cols, int depth) {
        return within(OPERAND_BOUND, term(rows, cols, depth));
    }

    private Term term(String rows, String cols, int depth) {
        if (depth == 0) {
            return new Term(leaf(rows, cols), STORED_BOUND);
        }
        return switch (dice.below(11)) {
            case 9, 10 -> special(rows, cols, depth - 1);
            case 0, 1, 2 -> cellWise(rows, cols, depth - 1);
            case 3, 4, 5 -> product(rows, cols, depth - 1);
            case 6 -> wrapped("t", operand(cols, rows, depth - 1), 1);
            case 7 -> wrapped(dice.of("abs", "-", "sign", "rev"), operand(rows, cols, depth - 1), 1);
            default -> summary(rows, cols, depth - 1);
        };
    }

    private static Term wrapped(String function, Term operand, double growth) {
        return new Term("(" + function + "(" + operand.text + "))", operand.bound * growth);
    }

    private Term cellWise(String rows, String cols, int depth) {
        Term left = operand(rows, cols, depth);
        Term right = dice.oneIn(4)
                ? new Term(cellValue(0), STORED_BOUND)
                : operand(dice.of(rows, rows, "1"), dice.of(cols, cols, "1"), dice.below(depth + 1));
        String text = dice.oneIn(8)
                ? "ifelse(" + leaf(rows, cols) + " > 1, " + left.text + ", " + cellValue(0) + ")"
                : "(" + left.text + dice.of(" + ", " - ", " * ", " * ", " > ") + right.text + ")";
        return new Term(text, left.bound * right.bound);
    }

    /** No product makes an n x n matrix, which would be slow. */
    private Term product(String rows, String cols, int depth) {
        if (rows.equals("m") && dice.oneIn(6)) {
            Term scaled = operand(rows, cols, depth);
            return new Term("(diag(" + leaf("m", "1") + ") %*% " + scaled.text + ")", scaled.bound * STORED_BOUND);
        }
        String inner = rows.equals("n") || cols.equals("n") ? dice.of("m", "m", "1") : dice.of("n", "n", "m");
        Term left = operand(rows, inner, dice.below(depth + 1));
        Term right = operand(inner, cols, depth);
        return new Term("(" + left.text + " %*% " + right.text + ")", left.bound * right.bound * LONGEST_SIDE);
    }

    /** The forms for which a kernel or the planner has a path of its own. */
    private Term special(String rows, String cols, int depth) {
        Term term = operand(rows, cols, depth);
        String text = term.text;
        return switch (dice.below(7)) {
            case 0 -> new Term("order(target=" + text + ", decreasing=" + dice.of("TRUE)", "FALSE)"), term.bound);
            case 1 -> new Term("as.matrix(as.frame(" + text + "))", term.bound);
            case 2 -> new Term("(" + leaf(rows, "1") + dice.of(" == ", " > ") + leaf("1", cols) + ")", 1);
            case 3 -> new Term("(table(seq(1, @), seq(@, 1)) %*% ".replace("@", rows) + text + ")", term.bound);
            case 4 -> rows.equals("m") ? solved(cols) : wrapped("cumsum", term, LONGEST_SIDE);
            default -> weighted(rows, cols, depth);
        };
    }

    /** The solution is whole, so rounding it hides how it was found. */
    private Term solved(String cols) {
        String side = "round(replace(target=" + leaf("m", cols) + ", pattern=NaN, replacement=1) %% 8)";
        String system = "(diag(matrix(m, m, 1)) + 1)";
        String finite = "replace(target=" + side + ", pattern=NaN, replacement=1)";
        String solution = cols.equals("1")
                ? "solve(" + system + ", " + system + " %*% " + finite + ")"
                : "inv(sqrtMatrixJava(" + system + " %*% " + system + ")) %*% (" + system + " %*% " + finite + ")";
        return new Term("(round(" + solution + ") + 0)", STORED_BOUND);
    }

    private Term weighted(String rows, String cols, int depth) {
        Term data = operand("n", "m", depth);
        String weights = dice.of(leaf("n", "1"), "(seq(1, n) == " + index() + ")");
        double bound = data.bound * STORED_BOUND * LONGEST_SIDE;
        return switch (rows + cols) {
            case "1m" -> new Term("colSums(" + data.text + " * " + weights + ")", bound);
            case "n1" -> new Term("rowSums(" + data.text + " * " + leaf("1", "m") + ")", bound);
            case "m1" -> new Term("(t(" + data.text + ") %*% " + weights + ")", bound);
            default -> product(rows, cols, depth);
        };
    }

    private Term summary(String rows, String cols, int depth) {
        if (cols.equals("1")) {
            return wrapped(dice.of("rowSums", "rowMaxs", "rowMins"), operand(rows, "m", depth), LONGEST_SIDE);
        }
        if (rows.equals("1")) {
            Term operand = operand(cols.equals("n") ? "m" : "n", cols, depth);
            return wrapped(dice.of("colSums", "colMaxs", "colMins"), operand, LONGEST_SIDE);
        }
        Term operand = operand(rows, cols, depth);
        return calls && rows.equals("n") ? wrapped("g", within(STORED_BOUND, operand), 1) : operand;
    }

    private String leaf(String rows, String cols) {
        List<String> choices = new ArrayList<>();
        for (Variable variable : readable) {
            String name = variable.name();
            if (variable.is(Variable.Kind.MATRIX, rows, cols)) {
                choices.addAll(List.of(name, name, name));
            } else if (variable.is(Variable.Kind.OWN_ROW, rows, cols)) {
                choices.addAll(List.of(name, name, name, name));
            } else if (variable.is(Variable.Kind.MATRIX, cols, rows)) {
                choices.add("t(" + name + ")");
            } else if (variable.is(Variable.Kind.LIST, rows, cols)) {
                choices.add("as.matrix(" + name + "[" + index() + "])");
            } else if (variable.is(Variable.Kind.MATRIX, "n", "m") && !cols.equals("n")) {
                choices.add(name + "[" + range(rows, "n") + ", " + range(cols, "m") + "]");
            } else if (variable.is(Variable.Kind.MATRIX, "n", "m")) {
                choices.add("t(" + name + "[, " + range(rows, "m") + "])");
            }
        }
        return dice.among(choices);
    }

    /** The subscript that takes a part of one size from a side of another. */
    String range(String part, String side) {
        return part.equals(side) ? "" : part.equals("1") ? index() : dice.of("1:m", "2:m + 1");
    }

    private String name(Variable.Kind kind, String otherwise) {
        List<Variable> variables = all(kind);
        return variables.isEmpty() ? otherwise : dice.among(variables).name();
    }

    private List<Variable> all(Variable.Kind kind) {
        return readable.stream().filter(variable -> variable.kind() == kind).toList();
    }
}
