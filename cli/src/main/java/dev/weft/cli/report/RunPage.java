package dev.weft.cli.report;

import dev.weft.exec.profile.Recording;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report of a script's run. */
public final class RunPage {
    private RunPage() {}

    /** @param failure the message with which the run ended, or null if it ended well */
    public static String of(Source script, Recording.Result run, int threads, @Nullable String failure) {
        List<Html> sections = new ArrayList<>();
        if (failure != null) {
            sections.add(Html.of("error", failure));
        }
        List<Html> advice = new ArrayList<>();
        for (Advice one : Advice.on(run, threads)) {
            advice.add(Html.of("advice item", one.finding(), one.remedy()));
        }
        if (failure == null || !advice.isEmpty()) {
            sections.add(Html.of("advice", advice.isEmpty() ? Html.of("no advice") : advice));
        }
        long iterations = 0;
        long tasks = 0;
        for (Recording.Loop loop : run.loops()) {
            sections.add(new LoopSection(loop).draw(sections.size()));
            for (WorkerTally worker : loop.totals().workers()) {
                iterations += worker.iterations;
                tasks += worker.tasks;
            }
        }
        sections.add(new SourceListing(script, run.files()).draw());
        Html body = Html.of(
                "run",
                script.name(),
                Html.of(failure == null ? "finished" : "unfinished"),
                Figures.time(run.nanos()),
                Figures.percent(Advice.nanosInLoops(run), run.nanos()),
                Figures.count(iterations),
                Figures.count(tasks),
                Figures.count(threads),
                sections);
        return Html.page(script.name(), body);
    }
}
