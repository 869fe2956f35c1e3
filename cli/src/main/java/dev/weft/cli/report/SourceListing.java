package dev.weft.cli.report;

import dev.weft.exec.Recording;
import dev.weft.runtime.Figures;
import dev.weft.runtime.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The script, and each other file in which time was spent, with the time of its lines. */
final class SourceListing {
    /** Of a longer file, only the lines around those with time are listed. */
    private static final int MOST_LINES = 3000;

    private static final int NEIGHBOURS = 2;
    private static final int LONGEST_LINE = 2000;

    private final List<Recording.File> files = new ArrayList<>();
    private long nanos;
    private long mostNanos;
    private String costliest = "";

    SourceListing(Source script, List<Recording.File> sampled) {
        files.add(new Recording.File(script, Map.of()));
        for (Recording.File file : sampled) {
            if (file.source().name().equals(script.name())) {
                files.set(0, file);
            } else {
                files.add(file);
            }
            for (Map.Entry<Integer, Long> line : file.nanosByLine().entrySet()) {
                nanos += line.getValue();
                if (line.getValue() > mostNanos) {
                    mostNanos = line.getValue();
                    costliest = file.source().name() + ":" + line.getKey();
                }
            }
        }
    }

    void draw(Html html) {
        html.markup("<section><h2>Source");
        if (nanos > 0) {
            html.element("span", "the costliest line is " + costliest + ", with " + Figures.percent(mostNanos, nanos));
        }
        html.markup("</h2>")
                .element(
                        "div class=\"note\"",
                        "Each line's own time on all workers together, by sampling. "
                                + "A fused chain counts at its last operation. Loops that run as bytecode, in batches or in other JVMs count at their headers.");
        for (Recording.File file : files) {
            draw(html, file);
        }
        html.markup("</section>\n");
    }

    private void draw(Html html, Recording.File file) {
        long fileNanos = 0;
        for (long line : file.nanosByLine().values()) {
            fileNanos += line;
        }
        html.markup(file == files.get(0) || 5 * fileNanos > nanos ? "<details open><summary>" : "<details><summary>")
                .text(file.source().name() + " ")
                .element("span class=\"note\"", Figures.time(fileNanos))
                .markup("</summary><div class=\"wide\"><table class=\"source\">\n");
        String[] lines =
                file.source().text().replace("\r\n", "\n").replace('\r', '\n').split("\n", 0);
        for (int number = 1; number <= lines.length; number++) {
            if (lines.length <= MOST_LINES || isNearTime(file, number)) {
                drawLine(html, number, lines[number - 1], file.nanosByLine().getOrDefault(number, 0L));
            }
        }
        html.markup("</table></div>");
        if (lines.length > MOST_LINES) {
            html.element(
                    "div class=\"note\"",
                    "Of its " + Figures.count(lines.length, "line") + ", those that took time are shown.");
        }
        html.markup("</details>\n");
    }

    private static boolean isNearTime(Recording.File file, int number) {
        boolean near = false;
        for (int other = number - NEIGHBOURS; other <= number + NEIGHBOURS; other++) {
            near |= file.nanosByLine().containsKey(other);
        }
        return near;
    }

    private void drawLine(Html html, int number, String text, long own) {
        html.markup(
                        own == 0
                                ? "<tr><td></td><td></td>"
                                : "<tr class=\"timed\" style=\"--share:" + Html.share(own, mostNanos) + "\"><td>"
                                        + Figures.time(own) + "</td><td>" + Figures.percent(own, nanos) + "</td>")
                .markup("<td>" + number + "</td><td>")
                .text(text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text)
                .markup("</td></tr>\n");
    }
}
