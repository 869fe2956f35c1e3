/** Executable blocks, symbol tables and the run of a script. */
@NullMarked
package dev.weft.exec;

import org.jspecify.annotations.NullMarked;
