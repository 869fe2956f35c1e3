/** A host program's objects and classes: taking them apart, and making them again. */
@NullMarked
package dev.weft.serialization.host;

import org.jspecify.annotations.NullMarked;
