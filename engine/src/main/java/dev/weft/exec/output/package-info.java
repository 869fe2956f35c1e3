/**
 * Where a script's prints and files go. Outside a {@code parfor} they take effect at once. A file that an iteration
 * writes is staged: it waits in a hidden folder near its target until all earlier iterations are done.
 */
@NullMarked
package dev.weft.exec.output;

import org.jspecify.annotations.NullMarked;
