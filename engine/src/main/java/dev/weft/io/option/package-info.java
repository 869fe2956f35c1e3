/** The options of {@code read} and {@code write}, and the sidecar that stores them beside a file. */
@NullMarked
package dev.weft.io.option;

import org.jspecify.annotations.NullMarked;
