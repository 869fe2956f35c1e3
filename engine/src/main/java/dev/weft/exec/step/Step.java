package dev.weft.exec.step;

/** An executable statement. */
public interface Step {
    void run(SymbolTable table);
}
