/**
 * What a built-in function is: its signature, its shape rule and a call of it.
 *
 * <p>{@code eval} calls back into the interpreter through {@code CallContext}. That is here and not in {@code runtime}
 * because it passes values, which {@code runtime} does not know.
 */
@NullMarked
package dev.weft.builtin;

import org.jspecify.annotations.NullMarked;
