/** Loops, values and reports as bytes, for a network, a scratch file or the checkpoint journal. Start at {@link Wire}. */
@NullMarked
package dev.weft.serialization;

import org.jspecify.annotations.NullMarked;
