package dev.weft.program;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a loop runs over. Without a step it runs up or down by one, whichever reaches {@code to}. */
public sealed interface Range permits LoopRange, UnitSequence {
    Expr from();

    Expr to();

    @Nullable
    Expr step();

    /** Whether it is {@code a:b}, which truncates its bounds, rather than a {@code seq}. */
    boolean truncates();

    Range map(UnaryOperator<Expr> mapper);
}
