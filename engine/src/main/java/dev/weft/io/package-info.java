/** File formats. */
@NullMarked
package dev.weft.io;

import org.jspecify.annotations.NullMarked;
