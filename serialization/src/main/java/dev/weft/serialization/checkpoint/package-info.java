/** The journal of a checkpoint. */
@NullMarked
package dev.weft.serialization.checkpoint;

import org.jspecify.annotations.NullMarked;
