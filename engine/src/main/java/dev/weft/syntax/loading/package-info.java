/**
 * Builds a program from a script, its imports and the library's functions.
 *
 * <p>If {@code eval} computes a function's name, nobody can tell which functions the script will need. The program then
 * carries the library's text, so that any JVM can link more of it as it runs.
 */
@NullMarked
package dev.weft.syntax.loading;

import org.jspecify.annotations.NullMarked;
