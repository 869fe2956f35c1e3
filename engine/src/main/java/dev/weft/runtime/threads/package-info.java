/** The thread budget, and what each of its threads knows of its job: its cancellation, memory limit and seeds. */
@NullMarked
package dev.weft.runtime.threads;

import org.jspecify.annotations.NullMarked;
