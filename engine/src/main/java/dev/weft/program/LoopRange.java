package dev.weft.program;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The bounds of a loop. Without a step it runs up or down by one, whichever reaches {@code to}. */
public record LoopRange(Expr from, Expr to, @Nullable Expr step) {
    public LoopRange map(UnaryOperator<Expr> mapper) {
        return new LoopRange(mapper.apply(from), mapper.apply(to), step == null ? null : mapper.apply(step));
    }
}
