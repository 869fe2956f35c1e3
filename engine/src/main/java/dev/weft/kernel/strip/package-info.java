/** Loops over strips. A strip is a run of about a thousand cells, which stays in the first-level cache. */
@NullMarked
package dev.weft.kernel.strip;

import org.jspecify.annotations.NullMarked;
