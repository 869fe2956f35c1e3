/** A driver: its sessions with nodes, and a loop that it runs on them. */
@NullMarked
package dev.weft.cluster.driver;

import org.jspecify.annotations.NullMarked;
