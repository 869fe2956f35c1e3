/**
 * Connects a run to its lineage. {@code TracedBody} tells a {@code Tracer} when each top-level stage begins and ends,
 * and the tracer, which is the run's output, sees every file that is read or written. {@code LeavingTraces} writes a
 * trace beside each file. {@code ReplayTracer} sends a replay's writes to a scratch folder.
 */
@NullMarked
package dev.weft.exec.trace;

import org.jspecify.annotations.NullMarked;
