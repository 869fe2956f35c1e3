package dev.weft.exec;

import dev.weft.exec.parfor.ParforStep;
import dev.weft.exec.step.LoopFactory;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.Unit;
import dev.weft.exec.tier.SequentialLoops;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;

/** Gives each kind of loop its step. */
final class LoopSteps implements LoopFactory {
    @Override
    public Step build(Unit unit, Statement.Loop loop, Scope scope, Scope header) {
        if (loop instanceof Statement.Parfor parfor) {
            return new ParforStep(unit, parfor, scope, header);
        }
        return loop instanceof Statement.For counted
                ? SequentialLoops.forLoop(unit, counted, scope, header)
                : SequentialLoops.whileLoop(unit, (Statement.While) loop, scope, header);
    }
}
