package dev.weft.exec;

/** An executable statement. */
interface Step {
    void run(SymbolTable table);
}
