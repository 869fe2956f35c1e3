/** Runs a Java loop as a job for any backend. The innermost loops, which call a {@code Body}, are beside that in the API. */
@NullMarked
package dev.weft.internal.loop;

import org.jspecify.annotations.NullMarked;
