package dev.weft.io.format;

import dev.weft.data.Grid;
import dev.weft.io.file.SplitFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file stores cells. A module brings its own as a {@link java.util.ServiceLoader service} of this type, which any
 * thread may call. Paths, gzip, sidecars and the replacing of an old file are not its concern.
 */
public interface FileFormat {
    /** As {@code format=} and sidecars spell it, in lower case. */
    String name();

    /** Whether the file's first bytes show this format. */
    default boolean recognises(Reading file) throws IOException {
        return false;
    }

    /** The endings of names that suggest it, in lower case, such as {@code ".csv"}. */
    default List<String> extensions() {
        return List.of();
    }

    /** Whether it holds frames as well as matrices. */
    default boolean holdsFrames() {
        return false;
    }

    /** Whether {@code cols} counts all columns of the value, and so can be checked against it. */
    default boolean countsAllColumns() {
        return true;
    }

    default boolean writesSidecar() {
        return true;
    }

    Grid read(Reading file) throws IOException;

    void write(Grid grid, Writing file) throws IOException;

    /** For a matrix that is to stay in its file. Null if the format has no splits, or {@code mostBytes} will hold it. */
    default @Nullable SplitFile index(Reading file, long mostBytes) throws IOException {
        return null;
    }

    /** The records that its {@link #index} may hold. Only these can travel to an executor, which then reads the file itself. */
    default List<Class<? extends SplitFile.Syntax>> splitSyntaxes() {
        return List.of();
    }
}
