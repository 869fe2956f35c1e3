/**
 * Finds out from a loop's text whether its iterations can gain from running in lockstep. {@code MeetingPoints} are the
 * products that they would share, or the recurrences in which they would each take a lane. {@code RunAhead} says what an
 * iteration may do before its turn.
 */
@NullMarked
package dev.weft.optimize.lockstep;

import org.jspecify.annotations.NullMarked;
