package dev.weft.analysis;

import dev.weft.builtin.Builtins;
import dev.weft.builtin.Effect;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What running a piece of a program may do besides assigning variables, the functions it calls included. */
public final class Effects {
    /** The key of what the functions that are not listed may do. No function has it. */
    private static final String ANY_FUNCTION = "";

    private final Map<String, Set<Effect>> byFunction = new HashMap<>();

    public Effects(Program program) {
        if (!program.library().isEmpty()) {
            // An eval could call a function that has yet to be linked.
            byFunction.put(ANY_FUNCTION, EnumSet.complementOf(EnumSet.of(Effect.CALLS_HOST)));
        }

        for (String name : program.functions().keySet()) {
            byFunction.put(name, Set.of());
        }
        boolean grew = true;
        while (grew) {
            grew = false;
            for (Map.Entry<String, UserFunction> function : program.functions().entrySet()) {
                Set<Effect> found = of(function.getValue());
                grew |= !found.equals(byFunction.put(function.getKey(), found));
            }
        }
    }

    /** Those of a part of a program, from its {@link #table}. */
    public Effects(Map<String, Set<Effect>> table) {
        byFunction.putAll(table);
    }

    /** All that is needed to answer for code that calls only these functions by name. */
    public Map<String, Set<Effect>> table(Set<String> functions) {
        Set<Effect> any = EnumSet.noneOf(Effect.class);
        byFunction.values().forEach(any::addAll);
        Map<String, Set<Effect>> table = new TreeMap<>(byFunction);
        table.keySet().retainAll(functions);
        table.put(ANY_FUNCTION, any);
        return table;
    }

    /** Whether an {@code eval} counts as a draw, which it does if any function draws. */
    public boolean evalDraws() {
        for (Set<Effect> ofFunction : byFunction.values()) {
            if (ofFunction.contains(Effect.DRAWS)) {
                return true;
            }
        }
        return false;
    }

    /** These effects, had the program a further function that draws. */
    public Effects withDrawingEval() {
        Map<String, Set<Effect>> table = new HashMap<>(byFunction);
        table.putIfAbsent(ANY_FUNCTION, EnumSet.of(Effect.CALLS));
        table.replaceAll((name, effects) -> {
            Set<Effect> more = EnumSet.of(Effect.DRAWS);
            more.addAll(effects);
            return effects.contains(Effect.CALLS) ? more : effects;
        });
        return new Effects(table);
    }

    public Set<Effect> of(List<Statement> statements) {
        Set<Effect> found = EnumSet.noneOf(Effect.class);
        Statement.forEach(statements, statement -> {
            for (Expr expr : statement.expressions()) {
                collect(expr, found);
            }
        });
        return found;
    }

    public Set<Effect> of(Expr expr) {
        Set<Effect> found = EnumSet.noneOf(Effect.class);
        collect(expr, found);
        return found;
    }

    public Set<Effect> of(UserFunction function) {
        Set<Effect> found = of(function.body());
        for (UserFunction.Parameter parameter : function.parameters()) {
            if (parameter.defaultValue() != null) {
                collect(parameter.defaultValue(), found);
            }
        }
        return found;
    }

    private void collect(Expr root, Set<Effect> found) {
        root.forEachNode(expr -> {
            if (expr instanceof Expr.FunctionCall call) {
                found.addAll(byFunction.getOrDefault(call.name(), Set.of()));
            } else if (expr instanceof Expr.BuiltinCall call) {
                Effect effect = Builtins.of(call).effect();

                if (effect == Effect.CALLS) {
                    // The name is chosen at run time, so it could be any function's.
                    for (Set<Effect> ofFunction : byFunction.values()) {
                        found.addAll(ofFunction);
                    }
                }
                if (effect != null) {
                    found.add(effect);
                }
            }
        });
    }
}
