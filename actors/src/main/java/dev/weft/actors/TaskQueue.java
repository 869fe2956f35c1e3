package dev.weft.actors;

import dev.weft.loop.Task;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;

/**
 * The tasks of one loop that wait for a thread, earliest first.
 *
 * <p>There may be more workers than threads, and an iteration that spins on a stale read ends only once an earlier one
 * has run. So a running task can lend its thread to earlier ones.
 */
final class TaskQueue {
    private final Executor threads;
    private final NavigableMap<Long, Runnable> waiting = new ConcurrentSkipListMap<>();

    TaskQueue(Executor threads) {
        this.threads = threads;
    }

    void add(Task task, Runnable work) {
        waiting.put(task.from(), work);
        threads.execute(() -> runFirst(waiting));
    }

    /** Runs on this thread the first waiting task, if it comes before the given one. */
    void giveWay(Task running) {
        runFirst(waiting.headMap(running.from(), false));
    }

    private static void runFirst(NavigableMap<Long, Runnable> tasks) {
        Map.Entry<Long, Runnable> first = tasks.pollFirstEntry();
        if (first != null) {
            first.getValue().run();
        }
    }
}
