/**
 * Finds out from a loop's text whether its iterations can gain from running in lockstep. {@code SharedOperands} finds the
 * products that they would share, and {@code RunAhead} what an iteration may do before its turn.
 */
@NullMarked
package dev.weft.optimize.lockstep;

import org.jspecify.annotations.NullMarked;
