package dev.weft.spark.driver;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.loop.LoopJob;
import dev.weft.runtime.ScriptError;
import dev.weft.spark.rpc.Request;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The Spark tasks that work on one loop, as the coordinator's workers. Each run of a task is a worker of its own, so a retry
 * or a speculative copy gets only iterations that nobody has finished.
 */
final class SparkWorkers implements RemoteCoordinator.Workers, PartitionedBacklog.Workers {
    /** How soon a task that waits for orders can notice that Spark wants it to stop. */
    private static final long AWAIT_MILLIS = 500;

    private static final class Member {
        final int number;
        final Request.Join task;
        final List<Worker.Command> orders = new ArrayList<>();
        volatile boolean gone;
        volatile boolean employed;

        Member(int number, Request.Join task) {
            this.number = number;
            this.task = task;
        }

        synchronized void give(Worker.Command command) {
            employed = true;
            orders.add(command);
            notifyAll();
        }

        synchronized void leave() {
            gone = true;
            notifyAll();
        }

        @SuppressWarnings("WaitNotInLoop") // The task asks again.
        synchronized Request.Orders await() {
            try {
                if (orders.isEmpty() && !gone) {
                    wait(AWAIT_MILLIS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            Request.Orders given = new Request.Orders(gone ? List.of() : List.copyOf(orders), gone);
            orders.clear();
            return given;
        }
    }

    private final LoopJob job;
    private final String mode;
    private final boolean embedded;
    private final int mostAtOnce;
    private final RemoteCoordinator coordinator;
    private final List<Member> members = new ArrayList<>();
    private final Map<Long, Member> running = new HashMap<>();
    private final Map<Integer, Member> working = new HashMap<>();
    private final Deque<Member> waiting = new ArrayDeque<>();

    /** Spark's news of a task's end may overtake the task's own first call. */
    private final Set<Long> failedAttempts = new HashSet<>();

    private boolean disbanded;

    /** @param mode as the statistics show it */
    SparkWorkers(LoopJob job, String mode, boolean embedded, int mostAtOnce, RemoteCoordinator coordinator) {
        this.job = job;
        this.mode = mode;
        this.embedded = embedded;
        this.mostAtOnce = mostAtOnce;
        this.coordinator = coordinator;
    }

    synchronized int join(Request.Join task) {
        Member member = new Member(members.size(), task);
        members.add(member);
        if (disbanded || failedAttempts.contains(task.attempt())) {
            member.leave();
        } else {
            running.put(task.attempt(), member);
            waiting.add(member);
            admit();
        }
        return member.number;
    }

    private void admit() {
        while (working.size() < mostAtOnce && !waiting.isEmpty()) {
            Member member = waiting.remove();
            working.put(member.number, member);
            coordinator.tell(new Coordinator.Joined(member.number));
        }
    }

    Request.Orders await(int worker) {
        return member(worker).await();
    }

    private synchronized Member member(int worker) {
        return members.get(worker);
    }

    synchronized boolean hasBegun() {
        return !members.isEmpty();
    }

    /** How many of the tasks that are running have been given iterations. */
    synchronized long employed() {
        return working.values().stream().filter(member -> member.employed).count();
    }

    /** Hears of every task of the Spark context. */
    synchronized void ended(long attempt, @Nullable String failure) {
        if (failure != null) {
            failedAttempts.add(attempt);
        }
        Member member = running.remove(attempt);
        if (member != null) {
            if (!member.gone) {
                job.count("Spark tasks lost", 1);
            }
            remove(member, String.valueOf(failure));
        }
    }

    /** Whether every task that has joined has also ended. */
    synchronized boolean hasLeft() {
        return running.isEmpty();
    }

    @Override
    public synchronized void dismiss(int worker) {
        remove(members.get(worker), "it was dismissed");
    }

    synchronized void disband() {
        disbanded = true;
        waiting.clear();
        members.forEach(member -> remove(member, "its job has ended"));
    }

    private void remove(Member member, String reason) {
        member.leave();
        waiting.remove(member);
        if (working.remove(member.number) != null) {
            coordinator.tell(new Coordinator.Lost(
                    member.number,
                    new ScriptError(
                            "a Spark task on " + member.task.executor() + " was lost with its iterations: " + reason,
                            "declare the loop repeatable, if running an iteration twice does no harm")));
            admit();
        }
    }

    @Override
    public synchronized int partitionOf(int worker) {
        Member member = working.get(worker);
        return member == null ? -1 : member.task.partition();
    }

    @Override
    public synchronized boolean isAttended(int partition) {
        return working.values().stream().anyMatch(member -> member.task.partition() == partition);
    }

    @Override
    public void order(int worker, Worker.Command command) {
        member(worker).give(command);
    }

    @Override
    public @Nullable String heapRemedy() {
        return embedded ? null : "work in smaller blocks, or raise spark.executor.memory, as conf/spark.conf shows";
    }

    @Override
    public String placeOf(int worker) {
        return mode + " " + member(worker).task.executor();
    }
}
