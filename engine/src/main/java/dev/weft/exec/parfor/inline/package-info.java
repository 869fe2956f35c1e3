/**
 * Runs an entry to a {@code parfor} as a {@code for} would, on the caller's own variables, where a job would cost more
 * than it gains. That is so for an entry of a few microseconds, and for tiny iterations that print or must be checked.
 *
 * <p>{@code Inlining} decides. An {@code InlinedEntry} watches the clock, and leaves its other iterations to a job if the
 * decision proves wrong.
 */
@NullMarked
package dev.weft.exec.parfor.inline;

import org.jspecify.annotations.NullMarked;
