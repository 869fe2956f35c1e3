/** Values and records as bytes, on Kryo. */
@NullMarked
package dev.weft.serialization.codec;

import org.jspecify.annotations.NullMarked;
