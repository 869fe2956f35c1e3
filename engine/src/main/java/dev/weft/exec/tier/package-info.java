/**
 * Runs the iterations of a loop in the quickest way that suits it. A loop starts in the interpreter, and moves to row
 * batches or to bytecode once it is hot. All three give the same bits. A {@code for} and each worker of a
 * {@code parfor} use the same {@code LoopBody}.
 */
@NullMarked
package dev.weft.exec.tier;

import org.jspecify.annotations.NullMarked;
