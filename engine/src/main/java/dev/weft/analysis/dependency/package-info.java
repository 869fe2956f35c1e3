/**
 * Gives each variable of a {@code parfor} its role, and proves the loop independent or refuses it.
 *
 * <p>The updates of a reduction become {@code Contribute} statements, so that later stages need not recognise them
 * again.
 *
 * <p>{@code AccessPattern} finds the part of an input that some iterations read, so that a remote worker needs only
 * that. It bounds subscripts by interval arithmetic, which also follows {@code min}, {@code %%} and {@code if}. A
 * matrix that is passed to a function is needed whole.
 */
@NullMarked
package dev.weft.analysis.dependency;

import org.jspecify.annotations.NullMarked;
