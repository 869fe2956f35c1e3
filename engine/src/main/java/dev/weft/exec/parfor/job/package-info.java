/**
 * One entry to a {@code parfor}, as a job that any backend can run. {@code ParforShape} is what all entries to a loop
 * have in common. For each entry, {@code Sharing} chooses how workers see each variable and how it is merged, and
 * {@code LoopStorage} which matrices go through files. Each worker gets a {@code ParforRunner}, which runs its tasks.
 */
@NullMarked
package dev.weft.exec.parfor.job;

import org.jspecify.annotations.NullMarked;
