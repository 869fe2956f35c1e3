/** Linear algebra: products, linear systems and factorisations. */
@NullMarked
package dev.weft.kernel.algebra;

import org.jspecify.annotations.NullMarked;
