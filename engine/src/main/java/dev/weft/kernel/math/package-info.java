/**
 * Weft's own exp, log, sine and powers, which give the same bits for a scalar and for a matrix.
 *
 * <p>The JDK's scalar functions are three to ten times slower over a strip, and its vector functions change their bits
 * once they are compiled. These are within 1 ulp, and {@code tanh} within 3. They need a fused multiply-add
 * instruction; without one, the JDK's are used.
 */
@NullMarked
package dev.weft.kernel.math;

import org.jspecify.annotations.NullMarked;
