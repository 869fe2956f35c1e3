package dev.weft.kernel.region;

import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.OperatorBackend;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.Services;
import java.util.List;

/** The registry of operator backends: the strips, and those of the modules on the class path. */
public final class OperatorBackends {
    public static final OperatorBackend STRIPS = new StripBackend();

    private OperatorBackends() {}

    /** The cheapest for a region. Without its shapes there is no cost to compare, so it stays on the strips. */
    public static OperatorBackend choose(FusedRegion region) {
        OperatorBackend best = STRIPS;
        if (areSized(region.inputs) && areSized(region.members)) {
            for (OperatorBackend other : Services.of(OperatorBackend.class)) {
                best = other.cost(region) < best.cost(region) ? other : best;
            }
        }
        return best;
    }

    private static boolean areSized(List<Operator> operators) {
        for (Operator operator : operators) {
            Fact fact = operator.fact;
            if (!fact.type().isNumeric() && !(fact.isMatrix() && fact.hasShape())) {
                return false;
            }
        }
        return true;
    }
}
