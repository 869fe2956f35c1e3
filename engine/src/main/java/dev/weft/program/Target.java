package dev.weft.program;

import dev.weft.runtime.Span;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The left side of an assignment: a whole variable, or a slice of one. */
public record Target(String name, @Nullable Subscripts subscripts, Span span) {
    public Target map(UnaryOperator<Expr> mapper) {
        return subscripts == null ? this : new Target(name, subscripts.map(mapper), span);
    }
}
