/**
 * Loops that are generated at run time. A {@code CellFormula} says what to compute and knows no machine; the rest turns it
 * into a class on the Vector API. A short run loads none of this.
 */
@NullMarked
package dev.weft.kernel.generated;

import org.jspecify.annotations.NullMarked;
