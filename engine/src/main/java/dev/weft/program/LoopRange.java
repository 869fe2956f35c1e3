package dev.weft.program;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The range {@code from:to} or, with a step, {@code seq(from, to, step)}. */
public record LoopRange(
        @Override Expr from,
        @Override Expr to,
        @Override @Nullable Expr step) implements Range {
    @Override
    public boolean truncates() {
        return step == null;
    }

    @Override
    public Range map(UnaryOperator<Expr> mapper) {
        return new LoopRange(mapper.apply(from), mapper.apply(to), step == null ? null : mapper.apply(step));
    }
}
