package dev.weft.cli.report;

import dev.weft.loop.profile.Timeline;
import dev.weft.runtime.Figures;
import dev.weft.testkit.SimulationResult;
import dev.weft.testkit.TaskSpan;
import java.util.ArrayList;
import java.util.List;

/** The report of {@code weft simulate}: a timeline for each partitioner, all on one scale. */
public final class SimulationPage {
    private record Outcome(String partitioner, String summary, Timeline timeline) {}

    private final List<Outcome> outcomes = new ArrayList<>();
    private int workers;
    private long longestNanos;
    private long idealNanos;
    private long bestNanos = Long.MAX_VALUE;
    private String best = "none";

    public void add(String partitioner, SimulationResult result) {
        Timeline timeline = timelineOf(result.timeline());
        long nanos = result.makespan().toNanos();
        String summary = result.failure()
                .map(failure -> "failed after " + Figures.time(nanos) + ": "
                        + failure.cause().getMessage())
                .orElse(String.join(
                        ", ",
                        Figures.time(nanos),
                        Figures.percent(result.utilisation()) + " utilisation",
                        Figures.count(result.tasks(), "task"),
                        Figures.count(result.reruns(), "rerun"),
                        Figures.count(result.duplicates(), "duplicate")));
        outcomes.add(new Outcome(partitioner, summary, timeline));
        workers = Math.max(workers, timeline.workers());
        longestNanos = Math.max(longestNanos, nanos);
        idealNanos = result.idealMakespan().toNanos();
        if (result.failure().isEmpty() && nanos < bestNanos) {
            bestNanos = nanos;
            best = partitioner;
        }
    }

    private static Timeline timelineOf(List<TaskSpan> spans) {
        Timeline timeline = new Timeline();
        TaskSpan last = null;
        for (TaskSpan span : spans) {
            boolean goesOn = last != null && last.worker() == span.worker() && last.until() == span.from();
            timeline.add(
                    span.worker(),
                    new Timeline.Bar(
                            span.startNanos(),
                            span.endNanos(),
                            span.endNanos() - span.startNanos(),
                            span.from(),
                            span.until() - span.from(),
                            goesOn ? 0 : 1,
                            Timeline.Attempt.valueOf(span.attempt().name()),
                            span.merged() ? Timeline.Fate.MERGED : Timeline.Fate.UNUSED));
            last = span;
        }
        return timeline;
    }

    public String html(long iterations, long firstWorkers) {
        List<Html> sections = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            Html chart = new TimelineChart(outcome.timeline(), (int) Math.max(firstWorkers, workers), 0, longestNanos)
                    .draw(sections.size(), 0);
            sections.add(Html.of("section", outcome.partitioner(), outcome.summary(), chart));
        }
        Html body = Html.of(
                "simulation",
                Figures.count(iterations),
                Figures.count(firstWorkers),
                Figures.time(idealNanos),
                bestNanos == Long.MAX_VALUE ? "-" : Figures.time(bestNanos),
                best,
                sections);
        return Html.page("Simulation", body);
    }
}
