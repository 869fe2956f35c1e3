/** The command's options. */
@NullMarked
package dev.weft.cli.option;

import org.jspecify.annotations.NullMarked;
