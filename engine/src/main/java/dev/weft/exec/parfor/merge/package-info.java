/**
 * Puts what workers report into the caller's variables, in iteration order. A result takes patches of cells, a
 * reduction takes partial results, and any other variable takes the last value that was assigned to it. A result that
 * is too large for memory goes to a scratch file.
 */
@NullMarked
package dev.weft.exec.parfor.merge;

import org.jspecify.annotations.NullMarked;
