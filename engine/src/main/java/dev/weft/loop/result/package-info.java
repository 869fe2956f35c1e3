/** What workers report, and how that is merged in iteration order. */
@NullMarked
package dev.weft.loop.result;

import org.jspecify.annotations.NullMarked;
