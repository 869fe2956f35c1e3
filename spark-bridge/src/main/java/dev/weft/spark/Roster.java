package dev.weft.spark;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Merger;
import dev.weft.actors.Worker;
import dev.weft.loop.LoopJob;
import dev.weft.runtime.ScriptError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * The Spark tasks that work on one loop, as the coordinator's team. Each run of a task is a worker of its own, so a retry
 * or a speculative copy gets only iterations that nobody has finished.
 */
final class Roster implements Coordinator.Team, PartitionedBacklog.Workers {
    /** How soon a task that waits for orders can notice that Spark wants it to stop. */
    private static final long AWAIT_MILLIS = 500;

    private static final class Member {
        final int number;
        final Request.Join task;
        final List<Worker.Command> orders = new ArrayList<>();
        volatile boolean gone;

        Member(int number, Request.Join task) {
            this.number = number;
            this.task = task;
        }

        synchronized void give(Worker.Command command) {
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
    private final int mostAtOnce;
    private final Merger.Placement merging;
    private final CompletableFuture<ActorRef<Coordinator.Command>> coordinator = new CompletableFuture<>();
    private final List<Member> members = new ArrayList<>();
    private final Map<Long, Member> running = new HashMap<>();
    private final Map<Integer, Member> working = new HashMap<>();
    private final Deque<Member> waiting = new ArrayDeque<>();

    /** Spark's news of a task's end may overtake the task's own first call. */
    private final Set<Long> failedAttempts = new HashSet<>();

    private boolean disbanded;

    /** @param mode as the statistics show it */
    Roster(LoopJob job, String mode, int mostAtOnce, Merger.Placement merging) {
        this.job = job;
        this.mode = mode;
        this.mostAtOnce = mostAtOnce;
        this.merging = merging;
    }

    /** Comes before the first task. */
    void workFor(ActorRef<Coordinator.Command> started) {
        coordinator.complete(started);
    }

    void tell(Coordinator.Command command) {
        coordinator.join().tell(command);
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
            tell(new Coordinator.Joined(member.number));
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
            tell(new Coordinator.Lost(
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
    public ActorRef<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        Member member = member(id);
        return context.spawnAnonymous(Behaviors.receiveMessage(command -> {
            member.give(command);
            return Behaviors.same();
        }));
    }

    @Override
    public ActorRef<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return Merger.spawn(job.merge(output), merging, context);
    }

    @Override
    public String placeOf(int worker) {
        return mode + " " + member(worker).task.executor();
    }
}
