/**
 * The ends that the cluster and Spark share: a coordinator for remote workers, and those workers.
 *
 * <p>The two differ in how an input meets its iterations. A node stays, so it caches what it fetches, and tasks follow
 * the data. A Spark task is started for one partition, and dismissed after it.
 *
 * <p>The coordinator expects each worker's messages once and in order, which a {@code Link} at each end of a connection
 * provides. A link has no thread or clock of its own, so the simulation runs the real one.
 */
@NullMarked
package dev.weft.actors.remote;

import org.jspecify.annotations.NullMarked;
