/**
 * Compiles hot loops over numbers and single cells to JVM bytecode. {@code HotLoop} counts iterations and decides when.
 * {@code LoopTyping} finds which variables can be unboxed, and {@code LoopCompiler} emits one method for the loop.
 *
 * <p>Workers share that method. Each reaches its own variables through a {@code Linkage} and a {@code CellAccess}, and
 * hands any block that was not compiled back to the interpreter. The generated code calls these by name, so a search
 * for their callers finds strings.
 */
@NullMarked
package dev.weft.exec.codegen;

import org.jspecify.annotations.NullMarked;
