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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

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
            Direct direct = new Direct().add(function.getValue());
            byFunction.put(function.getKey(), direct.effects);
            for (String callee : direct.callees) {
                if (callers.containsKey(callee)) {
                    callers.get(callee).add(function.getKey());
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

    private Set<Effect> ofFunction(String name) {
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
        return withCallees(new Direct().add(statements));
    }

    public Set<Effect> of(Expr expr) {
        return withCallees(new Direct().add(expr));
    }

    private Set<Effect> withCallees(Direct direct) {
        for (String callee : direct.callees) {
            direct.effects.addAll(ofFunction(callee));
        }
        return direct.effects;
    }

    /** What some code does itself, and the functions that it calls. */
    private static final class Direct {
        final Set<Effect> effects = EnumSet.noneOf(Effect.class);
        final Set<String> callees = new HashSet<>();

        Direct add(UserFunction function) {
            for (UserFunction.Parameter parameter : function.parameters()) {
                if (parameter.defaultValue() != null) {
                    add(parameter.defaultValue());
                }
            }
            return add(function.body());
        }

        Direct add(List<Statement> statements) {
            Statement.forEach(statements, statement -> {
                for (Expr expr : statement.expressions()) {
                    add(expr);
                }
            });
            return this;
        }

        Direct add(Expr root) {
            root.forEachNode(expr -> {
                Effect effect = expr instanceof Expr.BuiltinCall call
                        ? Builtins.of(call).effect()
                        : null;
                if (effect != null) {
                    effects.add(effect);
                }
                if (expr instanceof Expr.FunctionCall call) {
                    callees.add(call.name());
                } else if (effect == Effect.CALLS) {
                    callees.add(ANY_FUNCTION);
                }
            });
            return this;
        }
    }
}
