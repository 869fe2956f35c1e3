/**
 * Runs many iterations of a loop over short rows at once, as the rows of small matrices. {@code RowBatches} decides
 * when, and {@code BatchPlanner} turns the body into a {@code BatchProgram}. A batch computes everything before it
 * stores anything, so one that turns out unfit leaves its iterations to the interpreter.
 */
@NullMarked
package dev.weft.exec.batch;

import org.jspecify.annotations.NullMarked;
