/**
 * Linear algebra: products, linear systems and factorisations.
 *
 * <p>From 200 rows on, {@code solve}, {@code inv}, {@code lu} and {@code cholesky} work on a panel of columns at a
 * time. That is faster, and lets them be cancelled between panels.
 */
@NullMarked
package dev.weft.kernel.algebra;

import org.jspecify.annotations.NullMarked;
