package dev.weft.actors.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LinkTest {
    private static final int MESSAGES = 200;
    private static final int WINDOW = 8;

    @Property(tries = 50, seed = "1")
    void deliversEachMessageOnceAndInOrderWhateverTheTransportDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<Link<Integer>> ends = new ArrayList<>();
        List<List<Integer>> delivered = List.of(new ArrayList<>(), new ArrayList<>());
        List<Runnable> inTransit = new ArrayList<>();
        for (int end = 0; end < 2; end++) {
            int other = 1 - end;
            ends.add(new Link<>(
                    WINDOW,
                    10,
                    frame -> {
                        for (int copies = random.nextInt(3); copies > 0; copies--) {
                            inTransit.add(() -> ends.get(other).receive(frame));
                        }
                    },
                    delivered.get(end)::add));
        }
        List<Integer> sent = IntStream.range(0, MESSAGES).boxed().toList();
        ends.forEach(end -> sent.forEach(end::send));
        assertThat(inTransit.size()).isLessThanOrEqualTo(4 * WINDOW);

        for (long now = 0; now < 100_000 && ends.get(0).pending() + ends.get(1).pending() > 0; now++) {
            for (int i = 0; i < 8 && !inTransit.isEmpty(); i++) {
                inTransit.remove(random.nextInt(inTransit.size())).run();
            }
            ends.get(0).tick(now);
            ends.get(1).tick(now);
        }

        assertThat(delivered).containsExactly(sent, sent);
    }
}
