package dev.weft.builtin.catalog;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Effect;
import dev.weft.builtin.data.ArrangementBuiltins;
import dev.weft.builtin.data.FileBuiltins;
import dev.weft.builtin.data.FrameBuiltins;
import dev.weft.builtin.data.ListBuiltins;
import dev.weft.builtin.data.TextBuiltins;
import dev.weft.builtin.data.TransformBuiltins;
import dev.weft.builtin.data.ValueBuiltins;
import dev.weft.builtin.numeric.AlgebraBuiltins;
import dev.weft.builtin.numeric.ConstructionBuiltins;
import dev.weft.builtin.numeric.DistinctBuiltins;
import dev.weft.builtin.numeric.DistributionBuiltins;
import dev.weft.builtin.numeric.OperatorBuiltins;
import dev.weft.builtin.numeric.RandomBuiltins;
import dev.weft.builtin.numeric.SampledBuiltins;
import dev.weft.builtin.numeric.SelectionBuiltins;
import dev.weft.builtin.numeric.StatisticBuiltins;
import dev.weft.builtin.numeric.TableBuiltins;
import dev.weft.program.Expr;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The registry of built-ins, by name or alias: Weft's own, and then those of the modules on the class path. */
public final class Builtins {
    /** Calls the function of the embedding program that its first argument names. */
    public static final String HOST_CALL = ListBuiltins.HOST_CALL;

    /** Declarations are constants that are made on first use, so no run can see what another has asked for. */
    private static final Map<String, Builtin> DECLARED = new ConcurrentHashMap<>();

    private static final int OWN_FAMILIES = 17;

    private Builtins() {}

    public static @Nullable Builtin find(String name) {
        Builtin builtin = DECLARED.get(name);
        if (builtin == null) {
            builtin = search(name);
            if (builtin != null) {
                DECLARED.putIfAbsent(name, builtin);
            }
        }
        return builtin;
    }

    /** The built-in of a bound call, which may have been bound in a JVM with other modules. */
    public static Builtin of(Expr.BuiltinCall call) {
        Builtin builtin = find(call.name());
        if (builtin == null) {
            throw new ScriptError(
                            "a remote worker does not have the built-in `" + call.name() + "`",
                            "put its module on the class path of every worker, or use the local mode")
                    .ofKind(ScriptError.Kind.WORKER_SETUP)
                    .at(call.span());
        }
        return builtin;
    }

    /** What a node does itself, which only a call of a built-in can. */
    public static @Nullable Effect effectOf(Expr expr) {
        return expr instanceof Expr.BuiltinCall call ? of(call).effect() : null;
    }

    /** Those that a script can spell. */
    public static Set<String> names() {
        Set<String> names = new TreeSet<>();
        for (BuiltinFamily family : families()) {
            family.names().forEach(entry -> names.addAll(spellings(entry)));
        }
        names.removeIf(name -> name.startsWith("%"));
        return names;
    }

    static List<BuiltinFamily> families() {
        List<BuiltinFamily> families = new ArrayList<>();
        for (int position = 0; position < OWN_FAMILIES; position++) {
            families.add(ownFamily(position));
        }
        families.addAll(Services.of(BuiltinFamily.class));
        return families;
    }

    private static @Nullable Builtin search(String name) {
        Builtin found = null;
        for (int position = 0; found == null && position < OWN_FAMILIES; position++) {
            found = declare(name, ownFamily(position));
        }
        return found != null ? found : searchModules(name, Services.of(BuiltinFamily.class));
    }

    static @Nullable Builtin searchModules(String name, List<BuiltinFamily> families) {
        Builtin found = null;
        BuiltinFamily owner = null;
        for (BuiltinFamily family : families) {
            Builtin builtin = declare(name, family);
            if (builtin != null) {
                if (owner != null) {
                    throw Services.clash("the built-in `" + name + "`", owner, family);
                }
                found = builtin;
                owner = family;
            }
        }
        return found;
    }

    private static @Nullable Builtin declare(String name, BuiltinFamily family) {
        for (String entry : family.names()) {
            List<String> names = entry.contains(name) ? spellings(entry) : List.of();
            if (names.contains(name)) {
                return family.declare(new Builtin.Builder(names.get(0), names.subList(1, names.size())));
            }
        }
        return null;
    }

    static List<String> spellings(String entry) {
        return List.of(entry.split("/"));
    }

    /** Not a list, so that a family's class loads only when a search reaches it. Common families come first. */
    private static BuiltinFamily ownFamily(int position) {
        return switch (position) {
            case 0 -> new TextBuiltins();
            case 1 -> new OperatorBuiltins();
            case 2 -> new ValueBuiltins();
            case 3 -> new ConstructionBuiltins();
            case 4 -> new FileBuiltins();
            case 5 -> new ArrangementBuiltins();
            case 6 -> new SelectionBuiltins();
            case 7 -> new StatisticBuiltins();
            case 8 -> new TableBuiltins();
            case 9 -> new RandomBuiltins();
            case 10 -> new AlgebraBuiltins();
            case 11 -> new ListBuiltins();
            case 12 -> new FrameBuiltins();
            case 13 -> new DistinctBuiltins();
            case 14 -> new TransformBuiltins();
            case 15 -> new DistributionBuiltins();
            case 16 -> new SampledBuiltins();
            default -> throw new IndexOutOfBoundsException(position);
        };
    }
}
