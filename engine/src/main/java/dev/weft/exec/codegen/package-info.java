/**
 * Compiles hot loops over numbers and single cells to JVM bytecode. {@code HotLoop} counts iterations and decides when.
 * {@code LoopTyping} finds which variables can be unboxed, and {@code LoopCompiler} emits one method for the loop.
 *
 * <p>Workers share that method. Each reaches its own variables through a {@code Linkage} and a {@code CellAccess}, and
 * hands any block that was not compiled back to the interpreter. The generated code calls these by name, so a search
 * for their callers finds strings.
 *
 * <p>Numbers and 1 x 1 matrices live in unboxed locals. The code calls the same methods of the operators as the
 * interpreter, so both give the same bits. HotSpot does not compile a method of more than 8,000 bytes, so a loop that
 * would need one stays interpreted, and its inner loops are compiled on their own.
 */
@NullMarked
package dev.weft.exec.codegen;

import org.jspecify.annotations.NullMarked;
