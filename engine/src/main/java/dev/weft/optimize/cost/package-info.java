/** Estimates time and memory, and from them plans a loop's workers, tasks and place. */
@NullMarked
package dev.weft.optimize.cost;

import org.jspecify.annotations.NullMarked;
