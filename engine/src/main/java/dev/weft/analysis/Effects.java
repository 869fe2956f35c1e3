package dev.weft.analysis;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.Effect;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What running a piece of a program may do besides assigning variables, the functions it calls included. */
public final class Effects {
    /** The key of what an {@code eval} may do, which could call any function. No function has it. */
    private static final String ANY_FUNCTION = "";

    private final Map<String, Set<Effect>> byFunction = new HashMap<>();

    public Effects(Program program) {
        Map<String, List<String>> callers = new HashMap<>();
        // With a library, an eval could call a function that has yet to be linked.
        byFunction.put(
                ANY_FUNCTION,
                program.library().isEmpty()
                        ? EnumSet.noneOf(Effect.class)
                        : EnumSet.complementOf(EnumSet.of(Effect.CALLS_HOST)));
        callers.put(ANY_FUNCTION, new ArrayList<>());
        for (String name : program.functions().keySet()) {
            callers.put(name, new ArrayList<>(List.of(ANY_FUNCTION)));
        }
        for (Map.Entry<String, UserFunction> function : program.functions().entrySet()) {
            List<Expr> nodes = Statement.nodes(function.getValue().body());
            nodes.addAll(function.getValue().defaultNodes());
            byFunction.put(function.getKey(), ofNodes(nodes));
            for (Expr node : nodes) {
                List<String> others = callers.get(callee(node));
                if (others != null) {
                    others.add(function.getKey());
                }
            }
        }
        passOn(callers);
    }

    /** Those of a part of a program, from its {@link #table}. */
    public Effects(Map<String, Set<Effect>> table) {
        byFunction.putAll(table);
    }

    /** A function is looked at again only when it has gained an effect, and there are few. */
    private void passOn(Map<String, List<String>> callers) {
        Deque<String> grown = new ArrayDeque<>(callers.keySet());
        while (!grown.isEmpty()) {
            String callee = grown.remove();
            for (String caller : requireNonNull(callers.get(callee))) {
                if (requireNonNull(byFunction.get(caller)).addAll(ofFunction(callee))) {
                    grown.add(caller);
                }
            }
        }
    }

    private Set<Effect> ofFunction(@Nullable String name) {
        return byFunction.getOrDefault(name, Set.of());
    }

    /** All that is needed to answer for code that calls only these functions by name. */
    public Map<String, Set<Effect>> table(Set<String> functions) {
        Map<String, Set<Effect>> table = new TreeMap<>(byFunction);
        table.keySet().retainAll(functions);
        table.put(ANY_FUNCTION, ofFunction(ANY_FUNCTION));
        return table;
    }

    /** Whether an {@code eval} counts as a draw, which it does if any function draws. */
    public boolean evalDraws() {
        return ofFunction(ANY_FUNCTION).contains(Effect.DRAWS);
    }

    /** These effects, had the program a further function that draws. */
    public Effects withDrawingEval() {
        Map<String, Set<Effect>> table = new HashMap<>(byFunction);
        table.replaceAll((name, effects) -> {
            Set<Effect> more = EnumSet.of(Effect.DRAWS);
            more.addAll(effects);
            return name.equals(ANY_FUNCTION) || effects.contains(Effect.CALLS) ? more : effects;
        });
        return new Effects(table);
    }

    public Set<Effect> of(List<Statement> statements) {
        return ofNodes(Statement.nodes(statements));
    }

    public Set<Effect> of(Expr expr) {
        return ofNodes(expr.nodes());
    }

    private Set<Effect> ofNodes(List<Expr> nodes) {
        Set<Effect> effects = EnumSet.noneOf(Effect.class);
        for (Expr node : nodes) {
            Effect own = Builtins.effectOf(node);
            if (own != null) {
                effects.add(own);
            }
            effects.addAll(ofFunction(callee(node)));
        }
        return effects;
    }

    /** The key of the function that a node calls, or null. */
    private static @Nullable String callee(Expr node) {
        if (node instanceof Expr.FunctionCall call) {
            return call.name();
        }
        return Builtins.effectOf(node) == Effect.CALLS ? ANY_FUNCTION : null;
    }
}
