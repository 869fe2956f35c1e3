/** Weft's own exp, log, sine and powers, which give the same bits for a scalar and for a matrix. */
@NullMarked
package dev.weft.kernel.math;

import org.jspecify.annotations.NullMarked;
