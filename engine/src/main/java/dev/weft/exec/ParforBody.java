package dev.weft.exec;

import dev.weft.optimize.Scope;
import java.util.HashSet;
import java.util.Set;

/** One machine's executable copy of a {@code parfor}'s body. */
final class ParforBody {
    final Unit unit;
    final LoopBody iterations;

    /** The body's slot for each crossing variable. */
    final int[] slots;

    ParforBody(Machine machine, LoopFactory loops, ParforShape shape) {
        // Whatever stands in for a crossing variable has to outlast the iteration.
        Set<String> live = new HashSet<>(shape.inside.liveAfter());
        live.addAll(shape.names());
        Scope inside = shape.inside.withLiveAfter(live);
        this.unit = new Unit(machine, loops, shape.loop.body(), inside);
        this.slots = unit.slots(shape.names());
        // A carried variable has to be in its slot, not in a local, at the end of each iteration.
        boolean compilable = !shape.carriesVariables();
        this.iterations = new LoopBody(unit, shape.loop, inside, StepBuilder.body(unit), compilable);
    }
}
