package dev.weft.exec.parfor.job;

import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.run.WorkerState;
import dev.weft.exec.step.LoopFactory;
import dev.weft.exec.step.Unit;
import dev.weft.exec.tier.LoopBody;
import dev.weft.optimize.Scope;

/** One worker's executable copy of a {@code parfor}'s body. */
final class ParforBody {
    final Unit unit;
    final LoopBody iterations;

    /** The body's slot for each crossing variable. */
    final int[] slots;

    ParforBody(WorkerState worker, LoopFactory loops, ParforShape shape) {
        Scope inside = shape.iterationScope();
        this.unit = new Unit(worker, loops, shape.loop.body(), inside);
        this.slots = unit.slots(shape.names());
        // A carried variable has to be in its slot, not in a local, at the end of each iteration.
        boolean compilable = !shape.carriesVariables();
        this.iterations = new LoopBody(unit, shape.loop, inside, StepBuilder.body(unit), compilable);
    }
}
