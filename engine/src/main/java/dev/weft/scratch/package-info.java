/** Matrices and patches that lie in files, so that they may be larger than the heap. */
@NullMarked
package dev.weft.scratch;

import org.jspecify.annotations.NullMarked;
