/** Cell-wise operations and aggregates, one at a time or fused into chains. */
@NullMarked
package dev.weft.kernel.cellwise;

import org.jspecify.annotations.NullMarked;
