/** A text file as chunks, lines, words and numbers, and places in it for messages. */
@NullMarked
package dev.weft.io.text;

import org.jspecify.annotations.NullMarked;
