package dev.weft.loop.result;

import dev.weft.data.matrix.Shape;
import org.jspecify.annotations.Nullable;

/** The merge rule of a result that is written by subscript, whose patches something else may merge first. */
public interface MatrixMerge extends Merge {
    record Target(String name, Shape shape) {}

    /** Null for a frame or a list. A matrix comes out the same if writes to different cells change places. */
    @Nullable
    Target target();

    Patch patchOf(Part part);

    Part partOf(Patch patch);
}
