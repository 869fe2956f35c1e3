/**
 * Runs the iterations of a loop in the quickest way that suits it. A loop starts in the interpreter, and moves to row
 * batches or to bytecode once it is hot. If it multiplies a large matrix or has a long recurrence, its iterations run
 * in lockstep instead. All give the same bits. A {@code for} and each worker of a
 * {@code parfor} use the same {@code LoopBody}.
 */
@NullMarked
package dev.weft.exec.tier;

import org.jspecify.annotations.NullMarked;
