package dev.weft.cli.report;

import dev.weft.exec.Recording;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report of a script's run. */
public final class RunPage {
    private RunPage() {}

    /** @param failure the message with which the run ended, or null if it ended well */
    public static String of(Source script, Recording.Result run, int threads, @Nullable String failure) {
        Html html = new Html(script.name());
        html.markup("<h1>")
                .text(script.name())
                .markup(failure == null ? "<small>finished</small>" : "<small class=\"bad\">did not finish</small>")
                .markup("</h1>\n");
        drawTiles(html, run, threads);
        if (failure != null) {
            html.markup("<section class=\"error\">").element("pre", failure).markup("</section>\n");
        }
        List<Advice> advice = Advice.on(run, threads);
        if (failure == null || !advice.isEmpty()) {
            drawAdvice(html, advice);
        }
        for (Recording.Loop loop : run.loops()) {
            new LoopSection(html, loop).draw();
        }
        new SourceListing(script, run.files()).draw(html);
        return html.finish();
    }

    private static void drawTiles(Html html, Recording.Result run, int threads) {
        long iterations = 0;
        long tasks = 0;
        for (Recording.Loop loop : run.loops()) {
            for (WorkerTally worker : loop.totals().workers()) {
                iterations += worker.iterations;
                tasks += worker.tasks;
            }
        }
        html.tiles(
                Figures.time(run.nanos()),
                "run time",
                Figures.percent(Advice.nanosInLoops(run), run.nanos()),
                "in parfor loops",
                Figures.count(iterations),
                "iterations run",
                Figures.count(tasks),
                "tasks",
                Figures.count(threads),
                "local threads");
    }

    private static void drawAdvice(Html html, List<Advice> advice) {
        html.markup("<section><h2>Advice</h2><ul class=\"advice\">");
        if (advice.isEmpty()) {
            html.element("li class=\"fine\"", "The figures show no skew or overhead that is worth your time.");
        }
        for (Advice one : advice) {
            html.markup("<li>")
                    .element("b", one.finding())
                    .text(" " + one.remedy())
                    .markup("</li>\n");
        }
        html.markup("</ul></section>\n");
    }
}
