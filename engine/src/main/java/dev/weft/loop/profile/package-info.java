/** Where a loop's time went. */
@NullMarked
package dev.weft.loop.profile;

import org.jspecify.annotations.NullMarked;
