package dev.weft.exec;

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
        /** Runs the cursor's iterations or, without one, a {@code while} to its end. */
        void run(Linkage linkage, SymbolTable table, @Nullable Cursor cursor);
    }
}
