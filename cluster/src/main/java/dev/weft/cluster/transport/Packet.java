package dev.weft.cluster.transport;

import dev.weft.actors.remote.Link;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/**
 * All that Weft sends between JVMs.
 *
 * @param version the sender's protocol. If it is not this JVM's, only the kind, the session and the sender are known
 * @param session the number that the side which says hello has chosen
 * @param frame in a packet of the kind {@code FRAME}
 */
public record Packet(
        int version, Kind kind, long session, Address sender, byte[] greeting, Link.@Nullable Frame<Chunk> frame) {
    /** The positions of the first two never change, so that any release can turn any other away. */
    public enum Kind {
        /** A heartbeat, which opens the session if need be. */
        HELLO,
        /** Its answer. */
        WELCOME,
        /** The session is over, or unknown. */
        BYE,
        FRAME
    }
}
