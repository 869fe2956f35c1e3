/** Rewrites, fusion and the loop planner. */
@NullMarked
package dev.weft.optimize;

import org.jspecify.annotations.NullMarked;
