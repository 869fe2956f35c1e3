/** The registry of file formats, and what each of Weft's own does for {@code read} and {@code write}. */
@NullMarked
package dev.weft.io.format;

import org.jspecify.annotations.NullMarked;
