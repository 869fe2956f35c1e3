/**
 * Matrices and patches that lie in files, so that they may be larger than the heap.
 *
 * <p>A {@code StoredMatrix} gives slices of a matrix that lies in its own file or in a {@code TileLog}. It reports the
 * shape and the sparse entries that the matrix would have in memory, so plans and bits are the same either way.
 *
 * <p>{@code SlicedUses} and {@code OutOfCorePolicy} decide when one is made, and {@code LoopStorage} what a loop does
 * with it. A poor decision costs only time and memory: the matrix is loaded whenever a script uses it for anything but
 * a slice, a size, a call or {@code write}.
 *
 * <p>Scratch files hold patches in the encoding of the module {@code serialization}, which is found as the service
 * {@code PatchCodec}.
 */
@NullMarked
package dev.weft.scratch;

import org.jspecify.annotations.NullMarked;
