/**
 * What a run is given, and what its workers share. A script is compiled with a {@code ScriptSetup} and run with
 * {@code RunSettings}.
 *
 * <p>A {@code Run} holds what all threads see: the program, the scratch files, the statistics and the bytecode. A
 * {@code WorkerState} holds what one thread uses alone, such as its buffers and its own copy of the executable blocks,
 * so the interpreter takes no locks. A run keeps the states of idle workers for the next loop.
 */
@NullMarked
package dev.weft.exec.run;

import org.jspecify.annotations.NullMarked;
