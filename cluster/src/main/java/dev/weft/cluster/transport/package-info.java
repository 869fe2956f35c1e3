/**
 * Packets and streams between a driver and a node, and the messages on them.
 *
 * <p>A {@code Channel} cuts streams into chunks of 128 KB, which keeps them within Pekko's frame size and send queue.
 */
@NullMarked
package dev.weft.cluster.transport;

import org.jspecify.annotations.NullMarked;
