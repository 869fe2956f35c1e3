/**
 * Measures a run. {@code Statistics} counts and times operations for {@code -stats}, and a {@code Recording} gathers
 * what {@code --report} shows. To find the time of each line, every worker keeps its {@code Position} up to date, and a
 * thread samples it every few milliseconds.
 *
 * <p>Nothing here knows how steps run. {@code StepObserver} connects the steps, and {@code ObservedEntry} each entry to
 * a {@code parfor}.
 */
@NullMarked
package dev.weft.exec.profile;

import org.jspecify.annotations.NullMarked;
