/**
 * Runs many iterations of a loop over short rows at once, as the rows of small matrices. {@code RowBatches} decides
 * when, and {@code BatchPlanner} turns the body into one fused region and its stores. A batch computes
 * everything before it stores anything, so one that turns out unfit leaves its iterations to the interpreter.
 *
 * <p>A body suits batches if it does cell-wise operations, aggregates and small products on the iteration's own row, of
 * at most 256 cells. It may also branch, store to that row and add to sums.
 *
 * <p>{@code Lanes} uses the same regions for the trips of an inner loop, with a row for each member of a lockstep group.
 */
@NullMarked
package dev.weft.exec.batch;

import org.jspecify.annotations.NullMarked;
