package dev.weft.program;

import java.util.function.UnaryOperator;

/** What stands between the brackets. {@code X[i]} and {@code L[i]} have {@link Subscript#ALL} for the columns. */
public record Subscripts(Subscript rows, Subscript cols) {
    public Subscripts map(UnaryOperator<Expr> mapper) {
        return new Subscripts(rows.map(mapper), cols.map(mapper));
    }

    /** Whether this selects one cell of any grid. */
    public boolean isCell() {
        return rows.isSingle() && cols.isSingle();
    }
}
