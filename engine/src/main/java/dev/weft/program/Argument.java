package dev.weft.program;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An argument of a call; positional if it has no name. */
public record Argument(@Nullable String name, Expr value) {
    static List<Argument> mapAll(List<Argument> arguments, UnaryOperator<Expr> mapper) {
        List<Argument> mapped = new ArrayList<>(arguments.size());
        for (Argument argument : arguments) {
            mapped.add(new Argument(argument.name, mapper.apply(argument.value)));
        }
        return List.copyOf(mapped);
    }
}
