/** Finds a built-in by its name. */
@NullMarked
package dev.weft.builtin.catalog;

import org.jspecify.annotations.NullMarked;
