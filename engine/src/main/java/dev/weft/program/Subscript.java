package dev.weft.program;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One position in brackets: everything (no bounds), one index ({@code from} alone), or {@code from:to}. */
public record Subscript(@Nullable Expr from, @Nullable Expr to) {
    public static final Subscript ALL = new Subscript(null, null);

    public boolean isAll() {
        return from == null;
    }

    public boolean isSingle() {
        return from != null && to == null;
    }

    public Subscript map(UnaryOperator<Expr> mapper) {
        return from == null ? this : new Subscript(mapper.apply(from), to == null ? null : mapper.apply(to));
    }
}
