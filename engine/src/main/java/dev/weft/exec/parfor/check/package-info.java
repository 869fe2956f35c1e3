/**
 * Checks a {@code parfor} as it runs, and keeps its prints and files in order. {@code EntryCheck} repeats the
 * dependency analysis with the values at the loop's entry.
 *
 * <p>Each worker lists its prints, its files and its accesses to any variable that is still in doubt in its
 * {@code OrderedEffects}. {@code EffectsMerge} goes through them in iteration order. It has a {@code ConflictCheck}
 * look for two iterations that touch the same cell, and lets out only the prints and files from before the first
 * conflict.
 */
@NullMarked
package dev.weft.exec.parfor.check;

import org.jspecify.annotations.NullMarked;
