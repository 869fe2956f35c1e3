package dev.weft.cli.report;

import dev.weft.exec.profile.Recording;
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

    Html draw() {
        List<Html> listings = new ArrayList<>();
        for (Recording.File file : files) {
            listings.add(draw(file));
        }
        String summary = "the costliest line is " + costliest + ", with " + Figures.percent(mostNanos, nanos);
        return Html.of("source", nanos > 0 ? Html.of("aside", summary) : "", listings);
    }

    private Html draw(Recording.File file) {
        long fileNanos = 0;
        for (long line : file.nanosByLine().values()) {
            fileNanos += line;
        }
        List<Html> rows = new ArrayList<>();
        String[] lines =
                file.source().text().replace("\r\n", "\n").replace('\r', '\n').split("\n", 0);
        for (int number = 1; number <= lines.length; number++) {
            if (lines.length <= MOST_LINES || isNearTime(file, number)) {
                rows.add(drawLine(number, lines[number - 1], file.nanosByLine().getOrDefault(number, 0L)));
            }
        }
        String omission = "Of its " + Figures.count(lines.length, "line") + ", those that took time are shown.";
        return Html.of(
                "file",
                file == files.get(0) || 5 * fileNanos > nanos ? " open" : "",
                file.source().name(),
                Figures.time(fileNanos),
                rows,
                lines.length > MOST_LINES ? Html.of("note", omission) : "");
    }

    private static boolean isNearTime(Recording.File file, int number) {
        boolean near = false;
        for (int other = number - NEIGHBOURS; other <= number + NEIGHBOURS; other++) {
            near |= file.nanosByLine().containsKey(other);
        }
        return near;
    }

    private Html drawLine(int number, String text, long own) {
        String shown = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text;
        return own == 0
                ? Html.of("line", number, shown)
                : Html.of(
                        "timed line",
                        Html.share(own, mostNanos),
                        Figures.time(own),
                        Figures.percent(own, nanos),
                        number,
                        shown);
    }
}
