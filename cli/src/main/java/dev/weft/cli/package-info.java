/** The {@code weft} command: its options, its output and its exit status. */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
