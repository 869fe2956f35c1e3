package dev.weft.cli.report;

import dev.weft.loop.profile.Timeline;
import dev.weft.runtime.Figures;
import java.util.ArrayList;
import java.util.List;

/** A lane of tasks for each worker, over a time axis. */
final class TimelineChart {
    /** Of more workers, so many evenly spaced ones are drawn, and as many again that have something unusual. */
    private static final int MOST_LANES = 400;

    private static final int LABEL_PIXELS = 14;
    private static final int MOST_TICKS = 8;

    private final Html html;
    private final Timeline timeline;
    private final int workers;
    private final long startNanos;
    private final long nanos;

    TimelineChart(Html html, Timeline timeline, int workers, long startNanos, long endNanos) {
        this.html = html;
        this.timeline = timeline;
        this.workers = workers;
        this.startNanos = startNanos;
        this.nanos = Math.max(1, endNanos - startNanos);
    }

    /** @param firstNumber what worker 0 is called */
    void draw(int firstNumber) {
        List<Integer> lanes = lanes();
        int pixels = Math.max(2, Math.min(22, 600 / Math.max(1, lanes.size())));
        int gap = pixels > 10 ? 3 : pixels > 2 ? 1 : 0;
        html.markup("<div class=\"timeline\">");
        drawControls(lanes.size());
        html.markup(
                "<div class=\"wide\"><div class=\"chart\" style=\"--lane:" + pixels + "px;--gap:" + gap + "px\">\n");
        int labelled = pixels + gap >= LABEL_PIXELS ? 1 : 10;
        for (int i = 0; i < lanes.size(); i++) {
            String name = "worker " + (lanes.get(i) + firstNumber);
            html.markup("<div class=\"lane\">")
                    .element(
                            labelled > 1 && i % labelled == 0 ? "b class=\"named\"" : "b",
                            i % labelled == 0 ? name : "")
                    .markup("<div>");
            for (Timeline.Bar bar : timeline.bars(lanes.get(i))) {
                drawBar(name, bar);
            }
            html.markup("</div></div>\n");
        }
        drawAxis();
        html.markup("</div></div></div>\n");
    }

    private List<Integer> lanes() {
        int stride = (workers - 1) / MOST_LANES + 1;
        int unusual = 0;
        List<Integer> lanes = new ArrayList<>();
        for (int worker = 0; worker < workers; worker++) {
            if (worker % stride == 0 || (hasMark(worker) && unusual++ < MOST_LANES)) {
                lanes.add(worker);
            }
        }
        return lanes;
    }

    private boolean hasMark(int worker) {
        return timeline.bars(worker).stream().anyMatch(TimelineChart::isMarked);
    }

    private static boolean isMarked(Timeline.Bar bar) {
        return bar.attempt() != Timeline.Attempt.FIRST || bar.fate() != Timeline.Fate.MERGED;
    }

    private void drawControls(int lanes) {
        String group = html.newId();
        // They float, so the first stands on the right.
        for (int zoom = 25; zoom > 0; zoom /= 5) {
            String id = html.newId();
            html.markup("<input type=\"radio\" name=\"" + group + "\" id=\"" + id + "\" class=\"x" + zoom
                            + (zoom == 1 ? "\" checked>" : "\">"))
                    .element("label title=\"Zoom\" for=\"" + id + "\"", zoom + "×");
        }
        html.markup("""
                <div class="key"><span><i class="FIRST"></i>task</span><span><i class="RERUN"></i>rerun</span>
                <span><i class="DUPLICATE"></i>duplicate</span><span><i class="UNUSED"></i>lost or cancelled</span>
                <span><i class="FAILED"></i>failed</span>""");
        if (lanes < workers) {
            html.element("span", lanes + " of " + Figures.count(workers, "worker") + " are drawn");
        }
        html.markup("</div>");
    }

    private void drawBar(String worker, Timeline.Bar bar) {
        long length = bar.endNanos() - bar.startNanos();
        html.markup(isMarked(bar) ? "<i class=\"" + bar.attempt() + " " + bar.fate() + "\"" : "<i")
                .markup(" style=\"left:" + Html.share(bar.startNanos() - startNanos, nanos) + ";width:"
                        + Html.share(length, nanos));
        if (bar.busyNanos() < 0.9 * length && !isMarked(bar)) {
            html.markup(";opacity:" + Html.share(0.2 * length + 0.8 * bar.busyNanos(), length));
        }
        html.markup("\" title=\"" + worker + ": " + describe(bar) + "\"></i>");
    }

    private static String describe(Timeline.Bar bar) {
        boolean several = bar.tasks() > 1;
        String work = several
                ? Figures.count(bar.tasks(), "task") + ", " + Figures.count(bar.iterations(), "iteration")
                : Figures.count(bar.iterations(), "iteration") + " from no. " + Figures.count(bar.from() + 1);
        String attempt = switch (bar.attempt()) {
            case FIRST -> "";
            case DUPLICATE -> "; duplicate of an overdue task";
            case RERUN -> "; rerun of a lost task";
        };
        String fate = switch (bar.fate()) {
            case MERGED -> "";
            case UNUSED -> "; not used";
            case FAILED -> "; failed";
        };
        return work + ", " + Figures.time(bar.busyNanos()) + attempt + fate
                + (several && isMarked(bar) ? " (at least one)" : "");
    }

    private void drawAxis() {
        long step = 1;
        for (int i = 0; nanos / step >= MOST_TICKS; i++) {
            step = i % 3 == 1 ? step / 2 * 5 : 2 * step;
        }
        html.markup("<div class=\"lane axis\"><b></b><div>");
        for (long tick = 0; tick < 0.95 * nanos; tick += step) {
            html.element("span style=\"left:" + Html.share(tick, nanos) + "\"", Figures.time(tick));
        }
        html.markup("</div></div>");
    }
}
