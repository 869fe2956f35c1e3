/**
 * Runs Weft's own coordinator, workers and mergers in virtual time, with faults. Start at
 * {@link dev.weft.testkit.Simulation}.
 */
@NullMarked
package dev.weft.testkit;

import org.jspecify.annotations.NullMarked;
