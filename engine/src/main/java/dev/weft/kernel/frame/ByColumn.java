package dev.weft.kernel.frame;

import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.function.IntConsumer;

/** Works on the columns of a frame with all free threads, yet fails as one thread would. */
final class ByColumn {

    private ByColumn() {}

    static void forEach(int cols, long cells, Workspace workspace, IntConsumer action) {
        ScriptError[] failures = new ScriptError[cols];
        int chunks = Threshold.SHARED_COLUMNS.isReachedBy(cells) ? cols : 1;
        workspace.forEachChunk(chunks, (chunk, unused) -> {
            for (int c = chunk; c < cols; c += chunks) {
                try {
                    action.accept(c);
                } catch (ScriptError e) {
                    failures[c] = e;
                }
            }
        });
        for (ScriptError failure : failures) {
            if (failure != null) {
                throw failure;
            }
        }
    }
}
