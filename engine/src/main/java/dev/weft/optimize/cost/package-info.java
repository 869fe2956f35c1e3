/**
 * Estimates time and memory, and from them plans a loop's workers, tasks and place.
 *
 * <p>The estimates come from following the real inputs' shapes through the body and the functions that it calls
 * ({@code FactFlow}). The workers together must fit in 70% of the memory budget, less what the caller holds. Measured
 * times guide the schedule only, and no schedule changes a result.
 */
@NullMarked
package dev.weft.optimize.cost;

import org.jspecify.annotations.NullMarked;
