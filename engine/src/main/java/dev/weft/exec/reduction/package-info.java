/**
 * The arithmetic of reductions. A {@code Partial} is the combination of some consecutive contributions to a variable.
 * It keeps enough to give the type and the range that a {@code for} would, whatever the start value turns out to be.
 */
@NullMarked
package dev.weft.exec.reduction;

import org.jspecify.annotations.NullMarked;
