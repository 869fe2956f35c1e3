package dev.weft.actors;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.LoopJob;
import dev.weft.loop.SoloRun;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskSource;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes the rest of a loop from its caller to a coordinator. The caller starts on the first task at once, as worker 0. */
final class HandOver {
    /** Starts a coordinator, and returns the way to tell it things. */
    interface Starter {
        Consumer<Coordinator.Command> start(Coordinator.Start start, LocalTeam team, Coordinator.Outcome outcome);
    }

    private HandOver() {}

    /** Called by the loop's caller. Returns once every output is merged and no iteration is running. */
    static @Nullable Failure run(LocalTeam team, Schedule schedule, SoloRun solo, Starter starter) {
        LoopJob job = team.job;
        Task rest = new Task(solo.frontier(), job.iterations());
        Backlog tasks = job.ledger().leaveOut(Backlog.of(new TaskSource(schedule, rest, job.grain())));
        Task first = requireNonNull(tasks.take(0, Long.MAX_VALUE));
        AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
        Consumer<Coordinator.Command> coordinator = starter.start(
                new Coordinator.Start(
                        job,
                        schedule,
                        tasks,
                        schedule.workers(),
                        solo.frontier(),
                        first,
                        false,
                        Coordinator.MOST_UNMERGED_BYTES),
                team,
                found -> {
                    failure.set(found);
                    if (found != null) {
                        team.cancel();
                    }
                    team.workQueue.finish();
                });
        Report report = solo.workerSlot()
                .run(first, interim -> coordinator.accept(new Coordinator.Progressed(0, interim)), () -> false);
        coordinator.accept(new Coordinator.Stopped(0, report));
        team.workQueue.workUntilFinished();
        team.close();
        return failure.get();
    }
}
