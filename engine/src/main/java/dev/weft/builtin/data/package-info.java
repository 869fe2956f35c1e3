/** The built-ins for files, frames, lists, text and the arrangement of values. */
@NullMarked
package dev.weft.builtin.data;

import org.jspecify.annotations.NullMarked;
