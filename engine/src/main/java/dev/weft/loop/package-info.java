/** A loop as a job, and the backend that runs it. */
@NullMarked
package dev.weft.loop;

import org.jspecify.annotations.NullMarked;
