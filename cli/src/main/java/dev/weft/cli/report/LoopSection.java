package dev.weft.cli.report;

import dev.weft.exec.profile.Recording;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;

/** One {@code parfor} on a run's page: its phases, its timeline, its workers and its plan. */
final class LoopSection {
    private static final int MOST_WORKERS_UNFOLDED = 8;

    private final Recording.Loop loop;
    private final LoopProfile.Totals totals;

    LoopSection(Recording.Loop loop) {
        this.loop = loop;
        this.totals = loop.totals();
    }

    static String name(Span loop) {
        return "parfor at " + loop.source().name() + ":" + loop.line();
    }

    /** @param number tells this section from the others on its page */
    Html draw(int number) {
        List<Html> parts = new ArrayList<>(List.of(drawPhases()));
        if (!totals.workers().isEmpty()) {
            parts.add(
                    new TimelineChart(loop.timeline(), totals.workers().size(), totals.startNanos(), totals.endNanos())
                            .draw(number, 1));
            parts.add(drawWorkers());
        }
        if (!loop.plan().isEmpty()) {
            parts.add(drawPlan());
        }
        String summary = Figures.count(totals.iterations(), "iteration") + " in " + Figures.time(totals.nanos())
                + (totals.entries() == 1 ? "" : ", over " + Figures.count(totals.entries()) + " entries");
        return Html.of("section", name(loop.span()), summary, parts);
    }

    private Html drawPhases() {
        List<Html> bars = new ArrayList<>();
        List<Html> keys = new ArrayList<>();
        for (LoopProfile.Phase phase : LoopProfile.Phase.values()) {
            bars.add(Html.of("phase bar", phase, Html.share(totals.nanos(phase), totals.nanos())));
            keys.add(Html.of("phase key", phase, phase.label, Figures.time(totals.nanos(phase))));
        }
        return Html.of("phases", bars, keys);
    }

    private Html drawWorkers() {
        List<Html> rows = new ArrayList<>();
        for (WorkerTally worker : totals.workers()) {
            rows.add(Html.of(
                    "worker",
                    (rows.size() + 1) + (worker.place == null ? "" : " on " + worker.place),
                    Figures.count(worker.tasks),
                    Figures.count(worker.iterations),
                    Figures.time(worker.busyNanos),
                    Figures.time(totals.idleNanos(worker)),
                    Figures.time(worker.longestTaskNanos),
                    Figures.count(worker.reruns),
                    Figures.count(worker.duplicates)));
        }
        return Html.of(
                "workers",
                rows.size() <= MOST_WORKERS_UNFOLDED ? " open" : "",
                Figures.count(rows.size(), "worker"),
                rows);
    }

    /** The plan is a title and then lines of "what: choice (reason)", nested by their indentation. */
    private Html drawPlan() {
        List<Html> lines = new ArrayList<>();
        for (String line :
                loop.plan().substring(loop.plan().indexOf("\n  ") + 1).split("\n", 0)) {
            String content = line.stripLeading();
            int colon = content.indexOf(':') + 1;
            int indent = 8 * Math.max(0, line.length() - content.length() - 2);
            lines.add(Html.of("plan line", indent, content.substring(0, colon), content.substring(colon)));
        }
        return Html.of("plan", totals.entries() == 1 ? "" : " of the longest entry", lines);
    }
}
