/** Kernels that make matrices, or move their cells without computing. */
@NullMarked
package dev.weft.kernel.reorganisation;

import org.jspecify.annotations.NullMarked;
