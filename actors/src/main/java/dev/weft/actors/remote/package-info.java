/** The ends that the cluster and Spark share: a coordinator for remote workers, and those workers. */
@NullMarked
package dev.weft.actors.remote;

import org.jspecify.annotations.NullMarked;
