package dev.weft.actors;

import dev.weft.loop.task.Schedule;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which loops of one command-line run are worth actors. Starting the actor system takes a tenth of a second of one
 * core, which only a long run repays. Each message then wakes a thread, which only a loop with few messages repays.
 */
final class ActorPolicy {
    /** How long a loop runs on plain calls at least. */
    static final long LEAST_LOOP_NANOS = 50_000_000;

    /** The least work for each message to the coordinator. */
    static final long LEAST_MESSAGE_NANOS = 5_000_000;

    private final ActorHome home;
    private final int threads;
    private final LongSupplier clock;
    private final long runStarted;

    ActorPolicy(ActorHome home, int threads, LongSupplier clock) {
        this.home = home;
        this.threads = threads;
        this.clock = clock;
        this.runStarted = clock.getAsLong();
    }

    /** Called as a loop is about to be shared among workers. */
    LoopMeter enter(Schedule schedule) {
        if (schedule.isLong()) {
            home.start();
        }
        return new LoopMeter(Math.min(threads, schedule.workers()));
    }

    /** Measures one loop. One thread at a time uses it. */
    final class LoopMeter {
        private final long started = clock.getAsLong();
        private final int busyThreads;
        private long messages;

        private LoopMeter(int busyThreads) {
            this.busyThreads = busyThreads;
        }

        /** Counts a message. Returns where the loop's actors can go, if it is worth them and need not wait for that. */
        @Nullable
        ActorHome onMessage() {
            messages++;
            long now = clock.getAsLong();
            long lasted = now - started;
            if (lasted < LEAST_LOOP_NANOS || lasted / messages * busyThreads < LEAST_MESSAGE_NANOS) {
                return null;
            }
            if (now - runStarted >= Schedule.LONG_NANOS) {
                home.start();
            }
            return home.isUp() ? home : null;
        }
    }
}
