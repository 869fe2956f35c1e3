package dev.weft.actors;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Loops as the command line runs them. Iterations move the clock, and the test says when the actor system is up. */
@Timeout(60)
class ActorPolicyTest {
    private static final long MILLISECOND = 1_000_000;
    private static final ActorSystem<Void> SYSTEM = ActorSystem.create(
            Behaviors.empty(), "policy", ActorSystems.guestSettings(ActorPolicyTest.class.getClassLoader()));

    private final AtomicLong clock = new AtomicLong();
    private final AtomicInteger starts = new AtomicInteger();
    private final CompletableFuture<ActorSystem<Void>> system = new CompletableFuture<>();
    private final ActorHome home = new ActorHome(() -> {
        starts.incrementAndGet();
        return system;
    });
    private final ThreadBudget budget = new ThreadBudget(3);
    private final ActorBackend backend = ActorBackend.forOneRun(budget, home, clock::get);

    @AfterEach
    void stopThreads() {
        budget.close();
    }

    @AfterAll
    static void stopActors() {
        ActorSystems.stop(SYSTEM);
    }

    private @Nullable Failure run(CountingJob job, boolean isLong) {
        Schedule schedule = new Schedule(3, TaskPartitioner.NAIVE, 1, Schedule.HandOff.ALWAYS, false, true, isLong, 1);
        return backend.run(job, schedule, new Cancellation());
    }

    /** Runs a loop, and returns whether actors merged any of it. */
    private boolean usesActors(int iterations, boolean isLong, LongConsumer body) {
        CountingJob job = new CountingJob(iterations, 1);
        job.body = body;
        assertThat(run(job, isLong)).isNull();
        assertThat(job.merged).isEqualTo(LongStream.range(0, iterations).boxed().toList());
        return job.mergingThreads.stream().anyMatch(thread -> thread.getName().startsWith(SYSTEM.name() + "-"));
    }

    private LongConsumer taking(long nanos) {
        return iteration -> clock.addAndGet(nanos);
    }

    @Test
    void aShortRunStartsNoActorSystem() {
        assertThat(usesActors(100, false, taking(19 * MILLISECOND))).isFalse();
        assertThat(starts).hasValue(0);
    }

    @Test
    void aLongLoopStartsTheActorSystemAndDoesNotWaitForIt() {
        assertThat(usesActors(10, true, taking(100 * MILLISECOND))).isFalse();
        assertThat(starts).hasValue(1);
    }

    @Test
    void aLongLoopGoesOnIfTheActorSystemCannotStart() {
        system.completeExceptionally(new IllegalStateException());

        assertThat(usesActors(10, true, taking(100 * MILLISECOND))).isFalse();
    }

    @Test
    void aLoopCanMoveToActorsAtAnyIteration() {
        system.complete(SYSTEM);
        for (int i = 0; i < 200; i++) {
            int slow = i % 20;
            // Whoever merges holds up the move, so only the first message is sure to bring it about.
            boolean moved =
                    usesActors(40, true, iteration -> clock.addAndGet(iteration >= slow ? 100 * MILLISECOND : 0));
            assertThat(moved || slow > 0).isTrue();
        }
    }

    @Test
    void aLoopLateInARunUsesActorsUnlessItOrItsTasksAreTiny() {
        system.complete(SYSTEM);
        clock.set(Schedule.LONG_NANOS);
        for (int i = 0; i < 100; i++) {
            assertThat(usesActors(4, false, taking(10 * MILLISECOND))).isFalse();
        }
        assertThat(usesActors(1_000, false, taking(MILLISECOND))).isFalse();
        assertThat(starts).hasValue(0);

        assertThat(usesActors(4, false, taking(100 * MILLISECOND))).isTrue();

        assertThat(usesActors(4, false, taking(10 * MILLISECOND))).isFalse();
    }

    @Test
    void theFirstFailureEndsALoopThatHasMoved() {
        system.complete(SYSTEM);
        CountingJob job = new CountingJob(Long.MAX_VALUE / 2, 1);
        job.body = taking(100 * MILLISECOND)
                .andThen(iteration -> assertThat(iteration).isLessThan(50));

        assertThat(requireNonNull(run(job, true)).iteration()).isEqualTo(50);
    }
}
