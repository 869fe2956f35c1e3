/** Values: scalars, dense and sparse matrices and their views, frames and lists. */
@NullMarked
package dev.weft.data;

import org.jspecify.annotations.NullMarked;
