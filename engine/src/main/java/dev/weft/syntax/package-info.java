/** Parses the text of one script, and explains its syntax errors. */
@NullMarked
package dev.weft.syntax;

import org.jspecify.annotations.NullMarked;
