package dev.weft.exec.parfor;

import dev.weft.exec.parfor.job.ParforJob;
import dev.weft.exec.profile.ProfileText;
import dev.weft.exec.profile.Recording;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.step.Context;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Failure;
import dev.weft.optimize.cost.LoopPlan;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** Tells of one entry to a {@code parfor} whoever wants to know: a watcher, a recording, and {@code profile=1}. */
final class ObservedEntry implements AutoCloseable {
    private final @Nullable LoopProfile profile;
    private final @Nullable LoopWatcher watcher;
    private final Statement.Parfor loop;
    private final Context context;
    private final Recording.@Nullable Track track;
    private @Nullable LoopPlan plan;

    ObservedEntry(Statement.Parfor loop, Context context, long iterations) {
        this.loop = loop;
        this.context = context;
        RunSettings settings = context.run.settings;
        this.watcher = context.inParfor ? null : settings.watcher;
        Recording recording = context.inParfor ? null : settings.recording;
        this.track = recording == null ? null : recording.track(loop.span());
        if (!loop.options().profile()) {
            profile = track == null ? null : track.profile;
        } else if (recording == null || track == null) {
            profile = new LoopProfile(System::nanoTime, null);
        } else {
            profile = new LoopProfile(recording.clock, track.timeline);
        }
        if (profile != null) {
            profile.begin(iterations);
        }
        if (watcher != null) {
            watcher.began(loop.span());
            watcher.entered(iterations);
        }
    }

    void turnTo(LoopProfile.Phase phase) {
        if (profile != null) {
            profile.turnTo(phase);
        }
    }

    /** Has the backend run the job. */
    @Nullable
    Failure run(LoopBackend backend, ParforJob job, LoopPlan chosen, boolean remote) {
        plan = chosen;
        job.profile = profile;
        if (remote && profile != null && job.isRepeatable()) {
            // The backend would ask for it later, within the set-up.
            job.partitioning(job::shipment);
        }
        turnTo(LoopProfile.Phase.SET_UP);
        // Local workers answer for their own time. The wait for others counts as the loop's line.
        Span outer = context.worker.moveTo(remote ? loop.span() : null);
        try {
            return backend.run(job, chosen.schedule(), context.cancellation);
        } finally {
            context.worker.moveTo(outer);
        }
    }

    @Override
    public void close() {
        if (watcher != null) {
            watcher.ended();
        }
        if (profile == null) {
            return;
        }
        long nanos = profile.end();
        if (track != null) {
            track.ran(nanos, plan);
        }
        if (loop.options().profile()) {
            LoopProfile.Totals totals = profile.totals();
            if (track != null) {
                track.profile.add(totals);
            }
            context.run.log(ProfileText.of(loop.span(), totals));
        }
    }
}
