/**
 * Loops over strips. A strip is a run of about a thousand cells, which stays in the first-level cache.
 *
 * <p>Most of these are plain loops. The JIT vectorises them as well as it does code on the Vector API, and that code is
 * a hundred times slower until it is compiled. A loop that the JIT cannot vectorise switches to the Vector API once it
 * has run long enough to repay that slow start ({@code LoopChooser}). A whole program that has run longer
 * still gets generated loops, which keep its values in registers ({@code ProgramChooser}).
 */
@NullMarked
package dev.weft.kernel.strip;

import org.jspecify.annotations.NullMarked;
