/**
 * What workers report, and how that is merged in iteration order.
 *
 * <p>A reduction of a whole variable cuts the iterations into at most 1,024 equal stretches, the leaves of a
 * {@code ReductionTree}. The length of a stretch is the job's <em>grain</em>. Contributions by subscript are applied in
 * iteration order instead: that way they stay sparse, and no leaf needs its own copy of the matrix.
 */
@NullMarked
package dev.weft.loop.result;

import org.jspecify.annotations.NullMarked;
