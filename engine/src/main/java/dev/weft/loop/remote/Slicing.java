package dev.weft.loop.remote;

import dev.weft.data.Region;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.task.Task;
import java.util.List;

/** Which cells of a matrix the iterations of one entry to a loop read. It stays with the driver; any thread may ask. */
public interface Slicing {
    /** What one iteration reads. */
    enum Format {
        ROW,
        COLUMN,
        ROW_BLOCK,
        COLUMN_BLOCK,
        TILE
    }

    Format format();

    /** What a worker needs to make an {@link ExternalMatrix}. */
    Shape shape();

    /** A few regions, which may overlap, such that each slice that the task reads lies within one. */
    List<Region> regions(Task task);
}
