package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.Timeline;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a job who works on it and, if it is profiled, when workers in other JVMs get and end their tasks. */
final class TaskEventRecorder {
    private final LoopJob job;
    private final @Nullable LoopProfile profile;
    private final Coordinator.Places team;

    /** The others record their own tasks, and know how long each waited for a thread. */
    private final BitSet elsewhere = new BitSet();

    /** The first iterations of the tasks that wait to run again. */
    private final Set<Long> lost = new HashSet<>();

    private int workers;

    TaskEventRecorder(LoopJob job, Coordinator.Places team) {
        this.job = job;
        this.profile = job.profile();
        this.team = team;
    }

    void joined(int worker) {
        job.staffed(++workers);
        if (profile != null) {
            String place = team.placeOf(worker);
            elsewhere.set(worker, place != null);
            profile.joined(worker, place);
        }
    }

    void left(int worker) {
        job.staffed(--workers);
        stopped(worker, null);
    }

    void lost(Task task) {
        if (profile != null) {
            lost.add(task.from());
        }
    }

    void started(int worker, Task task, boolean duplicate) {
        if (profile != null && elsewhere.get(worker)) {
            profile.started(
                    worker,
                    task,
                    duplicate
                            ? Timeline.Attempt.DUPLICATE
                            : lost.remove(task.from()) ? Timeline.Attempt.RERUN : Timeline.Attempt.FIRST);
        }
    }

    /** @param report null if it does not count */
    void stopped(int worker, @Nullable Report report) {
        if (profile != null && elsewhere.get(worker)) {
            profile.stopped(worker, report);
        }
    }
}
