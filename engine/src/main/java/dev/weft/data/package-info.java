/**
 * Values: scalars, dense and sparse matrices and their views, frames and lists.
 *
 * <p>Values are classes, not records behind interfaces. Before Java 23, testing one class against several interfaces
 * writes to a cache that all threads share, which slows parallel workers.
 *
 * <p>A matrix, frame or string that a loop keeps adding to gets spare room behind its end. The next addition fills the
 * room and gives a longer view of the same storage, so the old value stays as it was.
 *
 * <p>Each row of a sparse matrix that is written has spare room too. A cell whose insertion would shift much of a long
 * row waits in {@code PendingCells}, and is sorted in with others when rows are next read.
 */
@NullMarked
package dev.weft.data;

import org.jspecify.annotations.NullMarked;
