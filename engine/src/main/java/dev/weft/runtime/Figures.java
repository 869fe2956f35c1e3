package dev.weft.runtime;

import java.util.Locale;

/**
 * Numbers for people to read, alike in every locale. All but {@link #format} work by arithmetic, since the first use of
 * {@code String.format} takes a short run's 2%.
 */
public final class Figures {
    /** What "MB" means in every message, as in {@code -Xmx} and in Spark's settings. */
    public static final int MEGABYTE = 1 << 20;

    private static final int MOST_DECIMALS = 6;

    private Figures() {}

    /** For tables, and figures with a set number of digits. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }

    /** For a value that is not negative. */
    public static String fixed(double value, int decimals) {
        long unit = 1;
        for (int i = 0; i < decimals; i++) {
            unit *= 10;
        }
        long units = Math.round(value * unit);
        return decimals == 0
                ? Long.toString(units)
                : units / unit + "." + Long.toString(unit + units % unit).substring(1);
    }

    /** Three significant digits, or all those before the point. */
    public static String rounded(double value) {
        int decimals = 0;
        for (double shifted = value; shifted > 0 && shifted < 99.95 && decimals < MOST_DECIMALS; shifted *= 10) {
            decimals++;
        }
        return decimals == 0 ? count(Math.round(value)) : fixed(value, decimals);
    }

    /** As in 1,234,567. */
    public static String count(long value) {
        return value < 1000
                ? Long.toString(value)
                : count(value / 1000) + "," + Long.toString(1000 + value % 1000).substring(1);
    }

    /** As in "1 task" and "2 tasks". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String percent(long part, long whole) {
        return percent(whole > 0 ? (double) part / whole : 0);
    }

    public static String percent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    public static String bytes(double bytes) {
        return bytes < 1024
                ? Math.round(bytes) + " B"
                : bytes < MEGABYTE ? rounded(bytes / 1024) + " KB" : rounded(bytes / MEGABYTE) + " MB";
    }

    /** In whole {@link #MEGABYTE}s. */
    public static String megabytes(long bytes) {
        return bytes / MEGABYTE + " MB";
    }

    public static String time(long nanos) {
        if (nanos < 1000) {
            return nanos == 0 ? "0" : nanos + " ns";
        }
        if (nanos < 999_500) {
            return rounded(nanos / 1e3) + " µs";
        }
        if (nanos < 999_500_000) {
            return rounded(nanos / 1e6) + " ms";
        }
        return nanos < 99_950_000_000L ? rounded(nanos / 1e9) + " s" : seconds(Math.round(nanos / 1e9));
    }

    /** In the two largest units that it has. */
    public static String seconds(long seconds) {
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : count(seconds / 3600) + " h " + seconds / 60 % 60 + " min";
    }
}
