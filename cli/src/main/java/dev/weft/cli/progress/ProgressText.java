package dev.weft.cli.progress;

import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** The words of the progress line. */
final class ProgressText {
    private static final int BAR_WIDTH = 10;
    private static final int LONGEST_NAME = 24;

    private ProgressText() {}

    static String of(ProgressWatch.Loop loop, long now) {
        String elapsed = Figures.seconds((now - loop.began) / 1_000_000_000);
        boolean serial = loop.serialCount != null;
        if (serial && loop.iterations == 0) {
            return "while " + place(loop.span) + "  for " + elapsed;
        }
        long done = loop.done();
        int filled = (int) Math.min(BAR_WIDTH, (double) BAR_WIDTH * done / loop.iterations);
        String head = (serial ? "for " : "parfor ") + place(loop.span) + " [" + "#".repeat(filled)
                + "-".repeat(BAR_WIDTH - filled) + "] " + Figures.count(done) + "/" + Figures.count(loop.iterations)
                + "  ";
        if (loop.resumed < 0) {
            return head + "setting up for " + elapsed;
        }
        double perSecond = (done - loop.resumed) * 1e9 / Math.max(1, now - loop.staffedAt);
        String pace = perSecond <= 0
                ? "for " + elapsed
                : rate(perSecond) + "  "
                        + (done < loop.iterations
                                ? Figures.seconds((long) Math.ceil((loop.iterations - done) / perSecond)) + " left"
                                : "merging");
        return head + pace + (serial ? "" : "  " + Figures.count(loop.workers, "worker"));
    }

    /** Which iteration of the enclosing {@code for} this is, if there is one. */
    static String within(ProgressWatch.@Nullable Loop outer) {
        return outer == null || outer.iterations == 0
                ? ""
                : "(" + Figures.count(outer.done() + 1) + "/" + Figures.count(outer.iterations) + ") ";
    }

    private static String rate(double perSecond) {
        if (perSecond < 1) {
            return Figures.time(Math.round(1e9 / perSecond)) + " each";
        }
        return (perSecond < 1e6 ? Figures.rounded(perSecond) : Figures.rounded(perSecond / 1e6) + "M") + "/s";
    }

    /** A file's name must not steer the terminal. */
    private static String place(Span span) {
        String path = span.source().name();
        StringBuilder name = new StringBuilder();
        for (int i = Math.max(path.lastIndexOf('/') + 1, path.length() - LONGEST_NAME); i < path.length(); i++) {
            name.append(Character.isISOControl(path.charAt(i)) ? '?' : path.charAt(i));
        }
        return name + ":" + span.line();
    }
}
