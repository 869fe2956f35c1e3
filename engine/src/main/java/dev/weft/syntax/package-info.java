/** Text to program. */
@NullMarked
package dev.weft.syntax;

import org.jspecify.annotations.NullMarked;
