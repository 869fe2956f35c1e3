/** The progress line on a terminal. */
@NullMarked
package dev.weft.cli.progress;

import org.jspecify.annotations.NullMarked;
