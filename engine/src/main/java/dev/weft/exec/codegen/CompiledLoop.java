package dev.weft.exec.codegen;

import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.SymbolTable;
import dev.weft.optimize.Blocks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop as bytecode, which all workers share.
 *
 * @param variables those that the code refers to, by position
 * @param sites the spans and contributions that the code refers to, by position
 * @param delegated the blocks that the code hands back to the interpreter, by position
 */
record CompiledLoop(Code code, List<String> variables, List<Object> sites, List<Blocks.Block> delegated) {
    /** What the generated class implements. */
    interface Code {
        /**
         * Runs the cursor's iterations or, without one, a {@code while}, and returns whether the loop has ended. It returns
         * early now and then, since only a new call gets the JIT's best code, which is twice as fast on nested loops.
         */
        boolean run(Linkage linkage, SymbolTable table, @Nullable Cursor cursor);
    }
}
