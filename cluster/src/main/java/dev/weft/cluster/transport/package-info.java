/** Packets and streams between a driver and a node, and the messages on them. */
@NullMarked
package dev.weft.cluster.transport;

import org.jspecify.annotations.NullMarked;
