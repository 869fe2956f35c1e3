/** What a run is given: threads, cancellation, random streams and diagnostics. */
@NullMarked
package dev.weft.runtime;

import org.jspecify.annotations.NullMarked;
