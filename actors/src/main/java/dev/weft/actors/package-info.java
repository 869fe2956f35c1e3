/** The coordinator, workers and mergers of a loop, as actors or by plain calls. */
@NullMarked
package dev.weft.actors;

import org.jspecify.annotations.NullMarked;
