package dev.weft.tests.parfor;

import java.util.Objects;
import java.util.stream.Stream;

/** Subscripts of a variable. An end is null for a whole dimension, and {@code to} is null for a single index. */
record Place(String variable, Ends rows, Ends cols) {
    record Ends(Code from, Code to) {
        static final Ends ALL = new Ends(null, null);

        static Ends at(Code index) {
            return new Ends(index, null);
        }

        String text() {
            return from == null ? "" : from.text() + (to == null ? "" : ":" + to.text());
        }

        Ends shifted(Code amount) {
            return from == null ? this : new Ends(from.op("+", amount), to == null ? null : to.op("+", amount));
        }

        /** How many positions it covers, in DML. */
        String length(String whole) {
            return from == null
                    ? whole
                    : to == null
                            ? "1"
                            : to.truncated()
                                    .op("-", from.truncated())
                                    .op("+", 1)
                                    .text();
        }

        int[] evaluate(Oracle oracle, int size) {
            if (from == null) {
                return new int[] {1, size};
            }
            int first = (int) from.run(oracle);
            return new int[] {first, to == null ? first : (int) to.run(oracle)};
        }
    }

    String text() {
        return variable + "[" + rows.text() + (isList() ? "" : ", " + cols.text()) + "]";
    }

    boolean isList() {
        return variable.equals("L");
    }

    boolean isCell() {
        return rows.from() != null && rows.to() == null && (isList() || (cols.from() != null && cols.to() == null));
    }

    private Oracle.Slice evaluate(Oracle oracle) {
        Oracle.Slice whole = oracle.whole(variable);
        int[] down = rows.evaluate(oracle, whole.bottom());
        int[] across = cols.evaluate(oracle, whole.right());
        return new Oracle.Slice(down[0], down[1], across[0], across[1]);
    }

    private Code subscripts() {
        return Code.block(Stream.of(rows.from(), rows.to(), cols.from(), cols.to())
                .filter(Objects::nonNull)
                .toList());
    }

    Code sum() {
        String matrix = variable.equals("F") ? "as.matrix(" + text() + ")" : text();
        String text = isCell() ? "as.scalar(" + text() + ")" : "sum(" + matrix + ")";
        return Code.of(text, oracle -> oracle.sum(variable, evaluate(oracle)), subscripts())
                .reading(variable);
    }

    Code fill(Code value) {
        String cells = "matrix(" + value.text() + ", " + rows.length("nrow(" + variable + ")") + ", "
                + cols.length("ncol(" + variable + ")") + ")";
        String right = isList()
                ? "list(" + value.text() + ")"
                : isCell() ? value.text() : variable.equals("F") ? "as.frame(" + cells + ")" : cells;
        return Code.statement(
                        text() + " = " + right,
                        oracle -> {
                            double filler = value.run(oracle);
                            oracle.write(variable, evaluate(oracle), old -> filler);
                        },
                        value,
                        subscripts())
                .with(new Code.Mention(variable, Code.How.ASSIGN_SLICE, ""));
    }

    /** @param spelling of the statement, in which the place is combined with the value by {@code op} */
    Code update(String spelling, String op, Code value) {
        return Code.statement(
                        spelling,
                        oracle -> {
                            Oracle.Slice slice = evaluate(oracle);
                            oracle.sum(variable, slice);
                            double operand = value.run(oracle);
                            oracle.write(
                                    variable, slice, old -> Code.operation(op).applyAsDouble(old, operand));
                        },
                        value,
                        subscripts())
                .with(new Code.Mention(variable, Code.How.ASSIGN_SLICE, op.replace('-', '+')));
    }
}
