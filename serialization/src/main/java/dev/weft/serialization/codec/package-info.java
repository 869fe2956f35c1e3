/** Values and records as bytes, on Kryo's buffers. */
@NullMarked
package dev.weft.serialization.codec;

import org.jspecify.annotations.NullMarked;
