/** Operations on frames, and their encoding as matrices of features. */
@NullMarked
package dev.weft.kernel.frame;

import org.jspecify.annotations.NullMarked;
