package dev.weft.exec.parfor.merge;

import dev.weft.loop.result.Merge;

/** The merge rule of one output of a {@code parfor}. */
public interface OutputMerge extends Merge {
    /** Called by the loop's caller once every part is in, to leave the variable as the loop does. */
    void finish();
}
