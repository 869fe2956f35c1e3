package dev.weft.actors;

import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.SharedWorkQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one loop that wait for a thread, earliest first.
 *
 * <p>There may be more workers than threads, and an iteration that {@code for} would never have reached may spin until
 * an earlier one has failed. So a task that comes before a running one gets its turn without waiting for that to end.
 */
public final class TaskQueue implements Worker.Compute {
    private record Waiting(long from, Supplier<Report> work, Consumer<Report> stopped) {}

    private final SharedWorkQueue workQueue;
    /** The class-data archive cannot keep the lambda of {@code comparingLong}, which would slow each start. */
    private final Queue<Waiting> waiting = new PriorityQueue<>((a, b) -> Long.compare(a.from(), b.from()));

    private final List<Waiting> running = new ArrayList<>();

    public TaskQueue(SharedWorkQueue workQueue) {
        this.workQueue = workQueue;
    }

    @Override
    public void add(Task task, Supplier<Report> work, Consumer<Report> stopped) {
        boolean overtaken = false;
        synchronized (this) {
            waiting.add(new Waiting(task.from(), work, stopped));
            for (Waiting other : running) {
                overtaken |= other.from > task.from();
            }
        }
        if (overtaken) {
            workQueue.executeSoon(this::runFirst);
        } else {
            workQueue.execute(this::runFirst);
        }
    }

    private void runFirst() {
        Waiting first = begin();
        if (first != null) {
            Report report = first.work.get();
            end(first);
            first.stopped.accept(report);
        }
    }

    private synchronized @Nullable Waiting begin() {
        Waiting first = waiting.poll();
        if (first != null) {
            running.add(first);
        }
        return first;
    }

    private synchronized void end(Waiting task) {
        running.removeIf(other -> other.work == task.work);
        notifyAll();
    }

    /** Drops the tasks that wait, and waits for those that run. There are none if the loop came to its proper end. */
    public synchronized void drain() {
        waiting.clear();
        boolean interrupted = false;
        while (!running.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
