/**
 * Runs iterations of a loop together, so that one pass over memory or over a strip serves them all.
 *
 * <p>A {@code Group} starts iterations ahead of their turn. Each is a {@code Member} with its own variables, which runs
 * until it comes to a meeting, and waits there. When all members wait, those at one meeting are served together, and go
 * on. A {@code ProductMeeting} takes their products with a shared matrix in a single pass, and a {@code LoopMeeting} gives
 * each a lane of a recurrence. Members need not be in the same trip of an inner loop, and one that ends makes room for the
 * next iteration. In a nest, that may belong to a later entry to the loop ({@code Upcoming}).
 *
 * <p>A member runs ahead only as far as it leaves no trace. The rest of its iteration runs in its turn, as it would
 * without a group, so results, reductions and prints keep their order. A member that fails is dropped, and its iteration
 * runs again alone, which gives the usual error.
 *
 * <p>To wait, a member has to keep its place without a Java stack. So {@code Routines} turns the loops, branches and calls
 * that lead to a meeting into {@code Routine}s, which push what remains onto the member's own stack. All other statements
 * stay ordinary steps.
 */
@NullMarked
package dev.weft.exec.lockstep;

import org.jspecify.annotations.NullMarked;
