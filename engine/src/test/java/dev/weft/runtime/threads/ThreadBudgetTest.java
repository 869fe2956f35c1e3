package dev.weft.runtime.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ThreadBudgetTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void nestedWorkRunsOnceWithoutDeadlock(int size) {
        try (ThreadBudget budget = new ThreadBudget(size)) {
            LongAdder leaves = new LongAdder();
            nest(budget, 6, leaves);
            assertThat(leaves.sum()).isEqualTo(729);
        }
    }

    private static void nest(ThreadBudget budget, int depth, LongAdder leaves) {
        if (depth == 0) {
            leaves.increment();
        } else {
            budget.forEachChunk(3, (lane, chunk) -> nest(budget, depth - 1, leaves));
        }
    }

    @Test
    void everySeatIsUsedAndThenNoneIsLeft() {
        try (ThreadBudget budget = new ThreadBudget(3)) {
            Phaser together = new Phaser(3);
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            budget.forEachChunk(3, (lane, chunk) -> {
                together.arriveAndAwaitAdvance();
                assertThat(budget.hasRoom()).isFalse();
                Thread outer = Thread.currentThread();
                budget.forEachChunk(
                        4,
                        (innerLane, inner) -> assertThat(Thread.currentThread()).isSameAs(outer));
                threads.add(outer);
                together.arriveAndAwaitAdvance();
            });
            assertThat(threads).hasSize(3).contains(Thread.currentThread());
        }
    }

    @Test
    void aHelperThatWaitsForALockLendsItsPermit() {
        Lock lock = new ReentrantLock();
        CompletableFuture<Boolean> lent = new CompletableFuture<>();
        try (ThreadBudget budget = new ThreadBudget(2)) {
            SharedWorkQueue queue = budget.newWorkQueue();
            lock.lock();
            try {
                queue.execute(() -> {
                    budget.acquire(lock);
                    lock.unlock();
                    queue.finish();
                });
                queue.execute(() -> lent.complete(true));

                assertThat(lent).succeedsWithin(30, TimeUnit.SECONDS);
            } finally {
                lock.unlock();
            }
            queue.workUntilFinished();
        }
    }

    @Test
    void aCallerThatWaitsForALockLendsItsPermit() {
        Lock lock = new ReentrantLock();
        CompletableFuture<Boolean> locked = new CompletableFuture<>();
        CompletableFuture<Boolean> lent = new CompletableFuture<>();
        try (ThreadBudget budget = new ThreadBudget(2)) {
            SharedWorkQueue queue = budget.newWorkQueue();
            queue.execute(() -> {
                lock.lock();
                try {
                    locked.complete(true);
                    lent.completeOnTimeout(false, 30, TimeUnit.SECONDS).join();
                } finally {
                    lock.unlock();
                }
                queue.finish();
            });
            locked.join();
            queue.execute(() -> lent.complete(true));

            budget.acquire(lock);
            lock.unlock();
            queue.workUntilFinished();
        }
        assertThat(lent).isCompletedWithValue(true);
    }

    @Test
    void theFailureIsThatOfTheFirstChunkHoweverLateItComes() {
        CompletableFuture<Boolean> secondHasFailed = new CompletableFuture<>();
        try (ThreadBudget budget = new ThreadBudget(4)) {
            assertThatThrownBy(() -> budget.forEachChunk(2, (lane, chunk) -> {
                        if (chunk == 0) {
                            secondHasFailed.orTimeout(30, TimeUnit.SECONDS).join();
                            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
                        }
                        secondHasFailed.complete(true);
                        throw new IllegalStateException("chunk " + chunk);
                    }))
                    .hasMessage("chunk 0");
        }
    }

    @Test
    void aHelperThatCannotStartAnotherFailsTheOperation() {
        CompletableFuture<Boolean> refused = new CompletableFuture<>();
        try (ComputeThreads threads = new ComputeThreads("weft-compute", 0)) {
            ComputePermits permits = new ComputePermits(4, work -> {
                if (Thread.currentThread() instanceof ComputeThread && refused.complete(true)) {
                    throw new OutOfMemoryError("no thread");
                }
                threads.execute(work);
            });
            Share share = new Share(permits, Runnable::run, null);
            permits.take(share);
            SpreadChunks chunks = new SpreadChunks(
                    new SharedWorkQueue(share),
                    0,
                    100,
                    4,
                    (lane, chunk) -> refused.orTimeout(30, TimeUnit.SECONDS).join());

            assertThatThrownBy(chunks::run).hasMessage("no thread");
        }
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        try (ThreadBudget budget = new ThreadBudget(4)) {
            assertThatThrownBy(() -> budget.forEachChunk(100, (lane, chunk) -> {
                        if (chunk == 50) {
                            throw new IllegalStateException("chunk 50");
                        }
                    }))
                    .hasMessage("chunk 50");
        }
    }
}
