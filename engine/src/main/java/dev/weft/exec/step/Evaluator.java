package dev.weft.exec.step;

import dev.weft.data.Value;

/** An executable expression. */
public interface Evaluator {
    Value evaluate(SymbolTable table);
}
