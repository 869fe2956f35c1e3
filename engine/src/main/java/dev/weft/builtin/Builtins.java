package dev.weft.builtin;

import static java.util.Objects.requireNonNull;

import dev.weft.program.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every built-in, by name or alias. */
public final class Builtins {
    private static final Map<String, Builtin> BY_NAME = index(List.of(TextBuiltins.all(), FileBuiltins.all()));

    private Builtins() {}

    public static @Nullable Builtin find(String name) {
        return BY_NAME.get(name);
    }

    /** The built-in of a bound call. */
    public static Builtin of(Expr.BuiltinCall call) {
        return requireNonNull(find(call.name()), call.name());
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    private static Map<String, Builtin> index(List<List<Builtin>> families) {
        Map<String, Builtin> byName = new HashMap<>();
        for (List<Builtin> family : families) {
            for (Builtin builtin : family) {
                byName.put(builtin.name(), builtin);
                for (String alias : builtin.aliases()) {
                    byName.put(alias, builtin);
                }
            }
        }
        return Map.copyOf(byName);
    }
}
