package dev.weft.builtin.catalog;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Query;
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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every built-in, by name or alias. */
public final class Builtins {

    /** Calls the function of the embedding program that its first argument names. */
    public static final String HOST_CALL = "%host";

    /** Declarations are constants that are made on first use, so no run can see what another has asked for. */
    private static final Map<String, Builtin> DECLARED = new ConcurrentHashMap<>();

    private Builtins() {}

    public static @Nullable Builtin find(String name) {
        Builtin builtin = DECLARED.get(name);
        if (builtin == null) {
            builtin = name.equals(HOST_CALL) ? HostBuiltins.declare() : search(Query.forName(name));
            if (builtin != null) {
                DECLARED.putIfAbsent(name, builtin);
            }
        }
        return builtin;
    }

    /** The built-in of a bound call. */
    public static Builtin of(Expr.BuiltinCall call) {
        return requireNonNull(find(call.name()), call.name());
    }

    public static Set<String> names() {
        return new TreeSet<>(families().keySet());
    }

    /** The family of each name that a script can spell, in the order of the declarations. */
    static Map<String, String> families() {
        Map<String, String> families = new LinkedHashMap<>();
        search(Query.collecting(families));
        families.keySet().removeIf(name -> name.startsWith("%"));
        return families;
    }

    /** Common families come first, since a family's class loads only when the search reaches it. */
    private static @Nullable Builtin search(Query query) {
        Builtin found = OperatorBuiltins.find(query);
        found = found != null ? found : ValueBuiltins.find(query);
        found = found != null ? found : ConstructionBuiltins.find(query);
        found = found != null ? found : TextBuiltins.find(query);
        found = found != null ? found : FileBuiltins.find(query);
        found = found != null ? found : ArrangementBuiltins.find(query);
        found = found != null ? found : SelectionBuiltins.find(query);
        found = found != null ? found : StatisticBuiltins.find(query);
        found = found != null ? found : TableBuiltins.find(query);
        found = found != null ? found : RandomBuiltins.find(query);
        found = found != null ? found : AlgebraBuiltins.find(query);
        found = found != null ? found : ListBuiltins.find(query);
        found = found != null ? found : FrameBuiltins.find(query);
        found = found != null ? found : DistinctBuiltins.find(query);
        found = found != null ? found : TransformBuiltins.find(query);
        found = found != null ? found : DistributionBuiltins.find(query);
        return found != null ? found : SampledBuiltins.find(query);
    }
}
