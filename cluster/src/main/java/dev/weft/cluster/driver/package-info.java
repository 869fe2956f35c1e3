/**
 * A driver: its sessions with nodes, and a loop that it runs on them.
 *
 * <p>A {@code Roster} keeps a session with each node, by heartbeats of its own. For each loop, an {@code InputCatalog}
 * lists the inputs by the hashes of their blocks, and a node asks for a block when an iteration first reads it. Pushing
 * a task's slices instead would send them again whenever the task is split or moved.
 *
 * <p>At a loop's start the nodes say which blocks they hold. {@code DataLocality} maps iterations to those nodes, and
 * {@code HomeBacklog} hands out tasks by that map.
 */
@NullMarked
package dev.weft.cluster.driver;

import org.jspecify.annotations.NullMarked;
