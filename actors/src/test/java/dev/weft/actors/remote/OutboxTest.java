package dev.weft.actors.remote;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OutboxTest {
    private record Numbered(int number, @Override long bytes) implements Part {
        @Override
        public int output() {
            return 0;
        }
    }

    private static final RemoteWorker.Label INTERIM = new RemoteWorker.Label(3, false, 0);
    private static final RemoteWorker.Label LAST = new RemoteWorker.Label(3, true, 0);

    /** The sending thread, which runs only when a test lets it. */
    private final Queue<Runnable> sending = new ConcurrentLinkedQueue<>();

    private final List<Report> sent = new ArrayList<>();

    private static Report interim(int number, long bytes) {
        return new Report(0, 0, List.of(new Numbered(number, bytes)), null);
    }

    @Test
    void reportsThatWaitLeaveTogetherAndBeforeTheLast() {
        Outbox outbox = new Outbox(sending::add, (label, report) -> sent.add(report));
        IntStream.range(0, 1000).forEach(number -> outbox.add(INTERIM, interim(number, 1)));
        outbox.add(LAST, new Report(0, 1000, List.of(), null));

        sending.remove().run();

        assertThat(sent).extracting(Report::until).containsExactly(0L, 1000L);
        assertThat(sent.get(0).parts())
                .isEqualTo(IntStream.range(0, 1000)
                        .mapToObj(number -> new Numbered(number, 1))
                        .toList());
    }

    @Test
    void aTaskWaitsWhileMuchIsUnsent() throws InterruptedException {
        Outbox outbox = new Outbox(sending::add, (label, report) -> sent.add(report));
        outbox.add(INTERIM, interim(0, 1 << 30));
        Thread task = new Thread(() -> outbox.add(INTERIM, interim(1, 1)));
        task.start();
        while (task.isAlive() && task.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        assertThat(task.isAlive()).isTrue();

        sending.remove().run();
        task.join();
        sending.forEach(Runnable::run);

        assertThat(sent).containsExactly(interim(0, 1 << 30), interim(1, 1));
    }

    @Test
    void nothingFollowsAReportThatDidNotArrive() {
        Outbox outbox = new Outbox(sending::add, (label, report) -> {
            sent.add(report);
            throw new IOException("cut off");
        });
        outbox.add(INTERIM, interim(0, 1));
        outbox.add(LAST, new Report(0, 1, List.of(), null));

        sending.remove().run();
        outbox.add(INTERIM, interim(1, 1));

        assertThat(sent).containsExactly(interim(0, 1));
        assertThat(sending).isEmpty();
    }

    @Test
    void aReportThatCannotTravelFailsItsTask() {
        Outbox outbox = new Outbox(sending::add, (label, report) -> {
            if (!label.stopped()) {
                throw new IllegalArgumentException("no codec");
            }
            sent.add(report);
        });
        outbox.add(INTERIM, interim(0, 1));

        sending.remove().run();

        assertThat(requireNonNull(sent.get(0).failure()).cause()).hasMessage("no codec");
    }
}
