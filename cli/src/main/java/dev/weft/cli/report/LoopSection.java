package dev.weft.cli.report;

import dev.weft.exec.Recording;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;

/** One {@code parfor} on a run's page: its phases, its timeline, its workers and its plan. */
final class LoopSection {
    private static final int MOST_WORKERS_UNFOLDED = 8;

    private final Html html;
    private final Recording.Loop loop;
    private final LoopProfile.Totals totals;

    LoopSection(Html html, Recording.Loop loop) {
        this.html = html;
        this.loop = loop;
        this.totals = loop.totals();
    }

    static String name(Span loop) {
        return "parfor at " + loop.source().name() + ":" + loop.line();
    }

    void draw() {
        String entries = totals.entries() == 1 ? "" : ", over " + Figures.count(totals.entries()) + " entries";
        html.markup("<section><h2>")
                .text(name(loop.span()))
                .element(
                        "span",
                        Figures.count(totals.iterations(), "iteration") + " in " + Figures.time(totals.nanos())
                                + entries)
                .markup("</h2>\n");
        drawPhases();
        if (!totals.workers().isEmpty()) {
            new TimelineChart(html, loop.timeline(), totals.workers().size(), totals.startNanos(), totals.endNanos())
                    .draw(1);
            drawWorkers();
        }
        if (!loop.plan().isEmpty()) {
            drawPlan();
        }
        html.markup("</section>\n");
    }

    private void drawPhases() {
        html.markup("<div class=\"phases\">");
        for (LoopProfile.Phase phase : LoopProfile.Phase.values()) {
            html.markup("<i class=\"" + phase + "\" style=\"width:" + Html.share(totals.nanos(phase), totals.nanos())
                    + "\"></i>");
        }
        html.markup("</div><div class=\"key\">");
        for (LoopProfile.Phase phase : LoopProfile.Phase.values()) {
            html.markup("<span><i class=\"" + phase + "\"></i>" + phase.label + "<b>"
                    + Figures.time(totals.nanos(phase)) + "</b></span>");
        }
        html.markup("</div>\n");
    }

    private void drawWorkers() {
        html.markup(totals.workers().size() <= MOST_WORKERS_UNFOLDED ? "<details open>" : "<details>")
                .element("summary", Figures.count(totals.workers().size(), "worker"))
                .markup("<div class=\"wide\"><table class=\"figures\">")
                .row("th", "worker", "tasks", "iterations", "busy", "idle", "longest task", "reruns", "duplicates");
        int number = 0;
        for (WorkerTally worker : totals.workers()) {
            number++;
            html.row(
                    "td",
                    number + (worker.place == null ? "" : " on " + worker.place),
                    Figures.count(worker.tasks),
                    Figures.count(worker.iterations),
                    Figures.time(worker.busyNanos),
                    Figures.time(totals.idleNanos(worker)),
                    Figures.time(worker.longestTaskNanos),
                    Figures.count(worker.reruns),
                    Figures.count(worker.duplicates));
        }
        html.markup("</table></div></details>\n");
    }

    /** The plan is a title and then lines of "what: choice (reason)", nested by their indentation. */
    private void drawPlan() {
        String[] lines = loop.plan().substring(loop.plan().indexOf("\n  ") + 1).split("\n", 0);
        html.markup("<details open><summary>Plan")
                .element("span class=\"note\"", totals.entries() == 1 ? "" : " of the longest entry")
                .markup("</summary><div class=\"plan\">");
        for (String line : lines) {
            String content = line.stripLeading();
            int colon = content.indexOf(':') + 1;
            html.markup("<div style=\"margin-left:" + 8 * Math.max(0, line.length() - content.length() - 2) + "px\">")
                    .element("b", content.substring(0, colon))
                    .text(content.substring(colon))
                    .markup("</div>\n");
        }
        html.markup("</div></details>\n");
    }
}
