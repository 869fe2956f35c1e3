package dev.weft.internal.job;

import dev.weft.runtime.LocalPaths;
import dev.weft.runtime.ScriptError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Refuses wrong arguments where they are given, not where they would take effect. */
public final class Checks {
    private Checks() {}

    public static long atLeast(long least, long value, String what) {
        if (value < least) {
            throw new IllegalArgumentException(what + " must be at least " + least + ", but is " + value);
        }
        return value;
    }

    /** The absolute form of a path that need not exist yet. */
    public static Path local(Path path) {
        try {
            LocalPaths.require(path.toString());
        } catch (ScriptError e) {
            throw new IllegalArgumentException(e.getMessage() + ": " + e.advice(), e);
        }
        return path.toAbsolutePath();
    }

    public static Path folder(Path path) {
        if (!Files.isDirectory(path)) {
            throw new IllegalArgumentException(path.toAbsolutePath() + " is not a folder");
        }
        return path.toAbsolutePath();
    }

    /** One too long to count in nanoseconds counts as the longest that is not. */
    public static long nanos(Duration duration, String what) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException(what + " must not be negative, but is " + duration);
        }
        return TimeUnit.NANOSECONDS.convert(duration);
    }
}
