/** The loops of matrix products, dense and sparse. {@code Products} chooses among them. */
@NullMarked
package dev.weft.kernel.product;

import org.jspecify.annotations.NullMarked;
