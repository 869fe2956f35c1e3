/** Linear constraints on integers, and their solver. */
@NullMarked
package dev.weft.analysis.constraint;

import org.jspecify.annotations.NullMarked;
