/** One declaration per built-in function: its signature, shape rule and implementation. */
@NullMarked
package dev.weft.builtin;

import org.jspecify.annotations.NullMarked;
