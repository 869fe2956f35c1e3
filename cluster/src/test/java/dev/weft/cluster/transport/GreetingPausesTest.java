package dev.weft.cluster.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.node.ClusterNode;
import java.time.Duration;
import org.apache.pekko.actor.Address;
import org.junit.jupiter.api.Test;

class GreetingPausesTest {
    private final Address peer = Endpoint.parse("127.0.0.1").in(ClusterNode.SYSTEM_NAME);
    private final GreetingPauses pauses = new GreetingPauses();

    @Test
    void pausesForLongEnoughThatPekkoClosesTheConnectionAndThenGoesOn() {
        Duration idle = ConfigFactory.parseResources(PacketTransport.class, "network.conf")
                .getDuration("pekko.remote.artery.advanced.stop-idle-outbound-after");
        for (int round = 0; round < 2; round++) {
            assertThat(passTimeWhile(true)).isEqualTo(Duration.ofSeconds(15));
            assertThat(passTimeWhile(false)).isBetween(idle.plus(idle.dividedBy(2)), idle.multipliedBy(2));
        }
    }

    @Test
    void anAnswerEndsThePause() {
        passTimeWhile(true);
        pauses.heardFrom(peer);
        assertThat(passTimeWhile(true)).isEqualTo(Duration.ofSeconds(15));
    }

    private Duration passTimeWhile(boolean greeting) {
        int ticks = 0;
        for (; pauses.mayGreet(peer) == greeting && ticks < 1000; ticks++) {
            pauses.onTick();
        }
        return PacketTransport.TICK.multipliedBy(ticks);
    }
}
