package dev.weft.exec;

import dev.weft.data.Value;

/** An executable expression. */
interface Node {
    Value evaluate(SymbolTable table);
}
