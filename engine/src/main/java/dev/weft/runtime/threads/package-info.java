/**
 * The thread budget, and what each of its threads knows of its job: its cancellation, memory limit and seeds.
 *
 * <p>A thread computes only while it holds one of the {@code ComputePermits}. Each job has a {@code Share} of them.
 * Each loop or kernel puts its work in a {@code SharedWorkQueue}, and works through that itself unless other threads
 * come to help.
 *
 * <p>Jobs take turns, so that a short one gets through between endless ones. Long work calls {@code takeTurns} between
 * iterations or strips. After 5 ms, a job that has more permits than a waiting one gives one up, and that thread pauses
 * in the middle of its work. So there can be more threads than permits. A thread that only waits, for another job or
 * between retries, lends its permit too.
 *
 * <p>A paused thread might hold one of the host program's locks. If all the running threads needed that lock, nobody
 * would ever give the permit back. So after a second, a paused thread goes on even though no permit is free. The
 * threads of a cancelled job do so at once.
 *
 * <p>A permit whose work has just ended counts as free. Otherwise a loop that follows another at once would find none,
 * and run on one thread.
 *
 * <p>Values call {@code MemoryGuard.charge} before they allocate. When the heap is nearly full, the guard adds up the
 * job's variables, to tell the job that fills the heap from those that do not.
 */
@NullMarked
package dev.weft.runtime.threads;

import org.jspecify.annotations.NullMarked;
