/** Weft's binary format. */
@NullMarked
package dev.weft.io.binary;

import org.jspecify.annotations.NullMarked;
