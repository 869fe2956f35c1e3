/**
 * What every kernel works with: a thread's workspace, bands of work, and views of cells. No result of a kernel depends
 * on the thread count, the JIT, the vector width or an input's layout.
 *
 * <p>For that reason a sum adds its terms in fixed lanes and chunks, which the shape alone decides.
 *
 * <p>Kernels look for a cancellation between strips, rows or tiles, which costs nothing measurable. A small
 * {@code eigen} or {@code svd}, an allocation, and single passes such as a copy run to their end.
 */
@NullMarked
package dev.weft.kernel;

import org.jspecify.annotations.NullMarked;
