/** Reads and writes a value, in whichever format its options, sidecar or first bytes name. */
@NullMarked
package dev.weft.io;

import org.jspecify.annotations.NullMarked;
