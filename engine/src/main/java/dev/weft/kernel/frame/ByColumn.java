package dev.weft.kernel.frame;

import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.List;
import java.util.function.IntConsumer;

/** Works on the columns of a frame with all free threads, yet fails as one thread would. */
final class ByColumn {

    private ByColumn() {}

    /** @param failing starts the message of an error, as in "cannot transform" */
    static void forEach(List<String> names, long cells, String failing, Workspace workspace, IntConsumer action) {
        int length = Threshold.SHARED_COLUMNS.isReachedBy(cells) ? 1 : Math.max(1, names.size());
        workspace.forEachChunk(names.size() / length, (chunk, unused) -> {
            for (int c = chunk; c < chunk + length; c++) {
                try {
                    action.accept(c);
                } catch (ScriptError e) {
                    throw new ScriptError(failing + " column " + names.get(c) + ": " + e.getMessage(), e.advice());
                }
            }
        });
    }
}
