/**
 * Matrices. A {@code Matrix} is a {@code Shape}, which counts in longs, and a place for its cells: a dense array on the
 * heap, compressed rows on the heap, or a {@code Storage} elsewhere, behind an {@code ExternalMatrix}.
 *
 * <p>What needs only sizes asks for {@code height()} and {@code width()}, which work on any storage. What needs all the
 * cells calls {@code onHeap()}, and then indexes by the ints {@code rows()} and {@code cols()}.
 *
 * <p>Each row of a sparse matrix that is written has spare room. A cell whose insertion would shift much of a long row
 * waits in {@code PendingCells}, and is sorted in with others when rows are next read.
 */
@NullMarked
package dev.weft.data.matrix;

import org.jspecify.annotations.NullMarked;
