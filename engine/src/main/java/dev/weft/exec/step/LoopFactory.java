package dev.weft.exec.step;

import dev.weft.optimize.Scope;
import dev.weft.program.Statement;

/** Builds the step of a loop. Loops build on the interpreter, so it can reach them only through this. */
public interface LoopFactory {
    /** @param header the scope in which the loop's range, condition and parameters are evaluated */
    Step build(Unit unit, Statement.Loop loop, Scope scope, Scope header);
}
