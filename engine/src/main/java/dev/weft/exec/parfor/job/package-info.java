/**
 * One entry to a {@code parfor}, as a job that any backend can run. {@code ParforShape} is what all entries to a loop
 * have in common. For each entry, {@code Sharing} chooses how workers see each variable and how it is merged, and
 * {@code LoopStorage} which matrices go through files. Each worker gets a {@code ParforRunner}, which runs its tasks.
 *
 * <p>A variable that is assigned both whole and by subscript gets an {@code Overlay} and a {@code Carried}. Its patches
 * are merged first, and then its last whole value.
 *
 * <p>Two kinds of loop stay on the calling thread. One shares an overlay or a run-time check with an enclosing
 * iteration. The other has a reduction that may turn a number into a string or a matrix.
 */
@NullMarked
package dev.weft.exec.parfor.job;

import org.jspecify.annotations.NullMarked;
