package dev.weft.cluster.transport;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.Address;

/**
 * Interrupts the greetings to a peer that does not answer them.
 *
 * <p>On a connection that has stalled, TCP waits ever longer before it tries again, up to two minutes. Pekko closes a
 * connection only once it is idle. So a pause has the next greeting open a new one, which works as soon as the network does.
 */
final class GreetingPauses {
    private static final long GREETING_TICKS = PacketTransport.ticksIn(Duration.ofSeconds(15));

    /** More than one and a half times {@code stop-idle-outbound-after}, as Pekko looks twice in that time. */
    private static final long PAUSE_TICKS = PacketTransport.ticksIn(Duration.ofSeconds(7));

    private final Map<Address, Long> pauseStarts = new HashMap<>();
    private long ticks;

    /** If so, the greeting counts as sent. */
    synchronized boolean mayGreet(Address peer) {
        return ticks < pauseStarts.computeIfAbsent(peer, unused -> ticks + GREETING_TICKS);
    }

    synchronized void heardFrom(Address peer) {
        pauseStarts.remove(peer);
    }

    synchronized void onTick() {
        ticks++;
        pauseStarts.values().removeIf(start -> ticks - start >= PAUSE_TICKS);
    }
}
