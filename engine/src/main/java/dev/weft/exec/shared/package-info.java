/**
 * How a worker of a {@code parfor} sees a variable that other iterations assign too. The {@code CallerVariable} is that
 * variable as it stands around the loop, and each worker has a {@code WorkerView} of it.
 *
 * <p>An {@code Overlay} collects writes to the cells of a result, and an {@code Accumulator} collects contributions to
 * a reduction. {@code Carried} serves a variable that an iteration may read before it assigns it. If analysis could not
 * prove the loop independent, they also list each access in an {@code AccessLog}.
 */
@NullMarked
package dev.weft.exec.shared;

import org.jspecify.annotations.NullMarked;
