/** The {@code weft} command and its subcommands. */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
