/** Paths, and the bytes of one file. */
@NullMarked
package dev.weft.io.file;

import org.jspecify.annotations.NullMarked;
