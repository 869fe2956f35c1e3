package dev.weft.actors;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.Backlog;
import dev.weft.loop.Failure;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.SoloRun;
import dev.weft.loop.Task;
import dev.weft.loop.TaskSource;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Crew;
import dev.weft.runtime.ThreadBudget;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.jspecify.annotations.Nullable;

/**
 * Passes a loop from its caller to a coordinator.
 *
 * <p>The caller does not wait for the actor system to start: it takes tasks itself and merges them directly. Whenever the
 * system is ready, even in the middle of an iteration, the coordinator takes over the remaining tasks, and the caller
 * becomes its worker 0. If the caller finishes first, no actor is ever made.
 */
final class HandOver {
    /** Starts a coordinator. */
    interface Spawner {
        ActorRef<Coordinator.Command> spawn(Behavior<Coordinator.Command> coordinator);
    }

    private final LoopJob job;
    private final SoloRun solo;
    private final Schedule schedule;
    private final Backlog tasks;
    private final Crew crew;
    private final LocalTeam team;
    private @Nullable Task running;
    private @Nullable ActorRef<Coordinator.Command> coordinator;
    private boolean finishedAlone;
    private volatile @Nullable Failure failure;

    /** To be made, and run, by the loop's caller. */
    HandOver(
            LoopJob job,
            Schedule schedule,
            SoloRun solo,
            Cancellation cancellation,
            ThreadBudget budget,
            Merger.Placement merging) {
        this.job = job;
        this.solo = solo;
        this.schedule = schedule;
        this.tasks = job.ledger()
                .leaveOut(
                        Backlog.of(new TaskSource(schedule, new Task(solo.frontier(), job.iterations()), job.grain())));
        this.crew = budget.newCrew();
        this.team = new LocalTeam(job, solo.station(), cancellation, crew, merging);
        this.running = tasks.take(0, Long.MAX_VALUE);
    }

    /** May be called from any thread, at any time. */
    synchronized void passTo(Spawner spawner) {
        if (finishedAlone || solo.failure() != null) {
            return;
        }
        Coordinator.Start start = new Coordinator.Start(
                job,
                schedule,
                tasks,
                schedule.workers(),
                solo.frontier(),
                running,
                false,
                Coordinator.MOST_UNMERGED_BYTES);
        coordinator = spawner.spawn(Coordinator.create(start, team, found -> {
            failure = found;
            if (found != null) {
                team.cancel();
            }
            crew.dismiss();
        }));
    }

    /** Runs the loop. {@code beforeTask} hears of each task that the caller takes for itself. */
    @Nullable
    Failure run(Consumer<Task> beforeTask) {
        Task task = current();
        while (task != null) {
            beforeTask.accept(task);
            task = stopped(solo.station().run(task, this::interim, () -> false));
        }
        if (isAlone()) {
            return solo.failure();
        }
        crew.workUntilDismissed();
        team.close();
        return failure;
    }

    private synchronized @Nullable Task current() {
        return running;
    }

    private synchronized boolean isAlone() {
        return finishedAlone;
    }

    private synchronized void interim(Report report) {
        if (coordinator == null) {
            solo.merge(report);
        } else {
            coordinator.tell(new Coordinator.Progressed(0, report));
        }
    }

    /** Returns the caller's next task, as long as it is the caller that chooses. */
    private synchronized @Nullable Task stopped(Report report) {
        if (coordinator != null) {
            coordinator.tell(new Coordinator.Stopped(0, report));
            return null;
        }
        solo.merge(report);
        Task rest = requireNonNull(running).restFrom(report.until());
        running = solo.failure() != null ? null : rest != null ? rest : tasks.take(0, Long.MAX_VALUE);
        finishedAlone = running == null;
        return running;
    }
}
