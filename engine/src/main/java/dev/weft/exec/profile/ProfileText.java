package dev.weft.exec.profile;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;

/** What {@code profile=1} prints. */
public final class ProfileText {
    private ProfileText() {}

    public static String of(Span loop, LoopProfile.Totals totals) {
        StringBuilder text = new StringBuilder("parfor at " + loop + ": "
                + Figures.count(totals.iterations(), "iteration") + " in " + Figures.time(totals.nanos()));
        for (LoopProfile.Phase phase : LoopProfile.Phase.values()) {
            text.append(Figures.format(
                    "\n  %-14s%9s %4s",
                    phase.label,
                    Figures.time(totals.nanos(phase)),
                    Figures.percent(totals.nanos(phase), totals.nanos())));
        }
        if (totals.mergingNanos() > totals.nanos(LoopProfile.Phase.MERGE)) {
            text.append("  (")
                    .append(Figures.time(totals.mergingNanos()))
                    .append(" with what ran alongside the tasks)");
        }
        for (int number = 1; number <= totals.workers().size(); number++) {
            WorkerTally worker = totals.workers().get(number - 1);
            text.append("\n  worker " + number + ": " + Figures.count(worker.tasks, "task") + ", "
                            + Figures.count(worker.iterations, "iteration") + ", busy " + Figures.time(worker.busyNanos)
                            + ", idle " + Figures.time(totals.idleNanos(worker)))
                    .append(worker.reruns > 0 ? ", " + Figures.count(worker.reruns, "rerun") : "")
                    .append(worker.duplicates > 0 ? ", " + Figures.count(worker.duplicates, "duplicate") : "")
                    .append(worker.place != null ? ", on " + worker.place : "");
        }
        return text.toString();
    }
}
