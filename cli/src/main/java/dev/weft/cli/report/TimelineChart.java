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

    private final Timeline timeline;
    private final int workers;
    private final long startNanos;
    private final long nanos;

    TimelineChart(Timeline timeline, int workers, long startNanos, long endNanos) {
        this.timeline = timeline;
        this.workers = workers;
        this.startNanos = startNanos;
        this.nanos = Math.max(1, endNanos - startNanos);
    }

    /**
     * @param chart tells this chart's controls from the others on its page
     * @param firstNumber what worker 0 is called
     */
    Html draw(int chart, int firstNumber) {
        List<Integer> drawn = lanes();
        int pixels = Math.max(2, Math.min(22, 600 / Math.max(1, drawn.size())));
        int gap = pixels > 10 ? 3 : pixels > 2 ? 1 : 0;
        boolean thin = pixels + gap < LABEL_PIXELS;
        List<Html> lanes = new ArrayList<>();
        for (int worker : drawn) {
            String name = "worker " + (worker + firstNumber);
            List<Html> bars = new ArrayList<>();
            for (Timeline.Bar bar : timeline.bars(worker)) {
                bars.add(drawBar(name, bar));
            }
            boolean named = !thin || lanes.size() % 10 == 0;
            lanes.add(Html.of(thin && named ? "thin named lane" : "lane", named ? name : "", bars));
        }
        Object omission = lanes.size() < workers
                ? Html.of("aside", lanes.size() + " of " + Figures.count(workers, "worker") + " are drawn")
                : "";
        return Html.of("timeline", drawZooms("zoom" + chart), omission, pixels, gap, lanes, drawTicks());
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

    /** They float, so the first stands on the right. */
    private static List<Html> drawZooms(String group) {
        List<Html> zooms = new ArrayList<>();
        for (int zoom = 25; zoom > 0; zoom /= 5) {
            String id = group + "x" + zoom;
            zooms.add(Html.of("zoom", group, id, zoom, zoom == 1 ? " checked" : "", id, zoom));
        }
        return zooms;
    }

    private Html drawBar(String worker, Timeline.Bar bar) {
        long length = bar.endNanos() - bar.startNanos();
        String left = Html.share(bar.startNanos() - startNanos, nanos);
        String width = Html.share(length, nanos);
        String title = worker + ": " + describe(bar);
        if (isMarked(bar)) {
            return Html.of("marked bar", bar.attempt(), bar.fate(), left, width, title);
        }
        String opacity = bar.busyNanos() < 0.9 * length
                ? ";opacity:" + Html.share(length + 4 * bar.busyNanos(), 5 * length)
                : "";
        return Html.of("bar", left, width, opacity, title);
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

    private List<Html> drawTicks() {
        long step = 1;
        for (int i = 0; nanos / step >= MOST_TICKS; i++) {
            step = i % 3 == 1 ? step / 2 * 5 : 2 * step;
        }
        List<Html> ticks = new ArrayList<>();
        for (long tick = 0; tick < 0.95 * nanos; tick += step) {
            ticks.add(Html.of("tick", Html.share(tick, nanos), Figures.time(tick)));
        }
        return ticks;
    }
}
