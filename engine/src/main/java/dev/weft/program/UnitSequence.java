package dev.weft.program;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The range {@code seq(from, to)}. */
public record UnitSequence(@Override Expr from, @Override Expr to) implements Range {
    @Override
    public @Nullable Expr step() {
        return null;
    }

    @Override
    public boolean truncates() {
        return false;
    }

    @Override
    public Range map(UnaryOperator<Expr> mapper) {
        return new UnitSequence(mapper.apply(from), mapper.apply(to));
    }
}
