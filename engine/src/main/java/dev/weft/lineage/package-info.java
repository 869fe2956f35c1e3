/**
 * How a value came to be: the part of a script that it depends on, what that part read, and the text that says so.
 *
 * <p>A trace records where each block ended and which variables were live, and a replay follows that. If the slice were
 * planned afresh, a product might be regrouped, which would change the bits that it is to reproduce.
 */
@NullMarked
package dev.weft.lineage;

import org.jspecify.annotations.NullMarked;
