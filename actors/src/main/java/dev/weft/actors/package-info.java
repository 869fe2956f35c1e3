/**
 * The coordinator, workers and mergers of a loop, as actors or by plain calls.
 *
 * <p>The loop's caller is worker 0, and starts on its first task at once ({@code HandOver}). Reports that wait for
 * earlier ones take memory. Past 64 MB, or a sixteenth of the heap, only the work that they wait for goes on.
 *
 * <p>A reduction's partial results cover fixed stretches of iterations, called grains. A worker that stops within a
 * grain holds part of such a result, so the rest of its task stays with it. One that stops between grains gives the
 * rest back. Workers that may be lost report only between grains, about five times a second, so a rerun makes the same
 * partial results.
 *
 * <p>When a worker is lost, its task goes back from its last report if the job is repeatable; otherwise the loop fails
 * there. A worker that returns gets a new number, so its old messages count for nothing. One that is leaving is asked
 * to pause, gives back the rest of its task, and is released.
 *
 * <p>An idle worker may duplicate a repeatable task that has been silent four times as long as usual. The first report
 * wins, and the other run is cancelled. When no tasks are left, and the script named no partitioner, running tasks are
 * asked to pause so that their rest can be split. A task first runs for 1 ms.
 */
@NullMarked
package dev.weft.actors;

import org.jspecify.annotations.NullMarked;
