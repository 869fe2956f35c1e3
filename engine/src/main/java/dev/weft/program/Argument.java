package dev.weft.program;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An argument of a call; positional if it has no name. */
public record Argument(@Nullable String name, Expr value) {
    /**
     * The arguments in their written order, each with a parameter's name. Those before the first named one go by their
     * place, and later ones take in turn the parameters that are left, as in R. One for which none is left stays unnamed.
     */
    public static List<Argument> nameAll(List<Argument> arguments, List<String> parameters) {
        Set<String> claimed = new HashSet<>();
        for (Argument argument : arguments) {
            if (argument.name != null) {
                claimed.add(argument.name);
            }
        }
        List<Argument> named = new ArrayList<>(arguments.size());
        boolean followsNamed = false;
        int next = 0;
        for (Argument argument : arguments) {
            followsNamed |= argument.name != null;
            while (followsNamed && next < parameters.size() && claimed.contains(parameters.get(next))) {
                next++;
            }
            boolean takesNext = argument.name == null && next < parameters.size();
            named.add(takesNext ? new Argument(parameters.get(next++), argument.value) : argument);
        }
        return List.copyOf(named);
    }

    static List<Argument> mapAll(List<Argument> arguments, UnaryOperator<Expr> mapper) {
        List<Argument> mapped = new ArrayList<>(arguments.size());
        for (Argument argument : arguments) {
            mapped.add(new Argument(argument.name, mapper.apply(argument.value)));
        }
        return List.copyOf(mapped);
    }
}
