/** A loop's iterations, and how they are cut into tasks. */
@NullMarked
package dev.weft.loop.task;

import org.jspecify.annotations.NullMarked;
