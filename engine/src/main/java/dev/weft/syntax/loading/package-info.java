/** Builds a program from a script, its imports and the library's functions. */
@NullMarked
package dev.weft.syntax.loading;

import org.jspecify.annotations.NullMarked;
