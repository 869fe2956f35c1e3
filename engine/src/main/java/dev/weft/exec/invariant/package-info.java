/**
 * Evaluators that spare a loop the work which its iterations would repeat. What they keep lies in the loop's
 * {@code Invariants}, so all workers share it and it ends with the loop. Each evaluator belongs to one worker.
 *
 * <p>They give the bits and the errors of the work that they stand for. So they may decide by time and by free memory.
 */
@NullMarked
package dev.weft.exec.invariant;

import org.jspecify.annotations.NullMarked;
