/** Replaces calls of small functions in loops by their bodies. */
@NullMarked
package dev.weft.optimize.inline;

import org.jspecify.annotations.NullMarked;
