package dev.weft.syntax.loading;

import dev.weft.runtime.Source;
import org.jspecify.annotations.Nullable;

/** The files that a script brings along, so that its {@code source} statements open none on the disk. */
public interface Bundle {
    /** Null if the file is one of the library's. */
    @Nullable
    Source imported(Source importer, String alias);
}
