package dev.weft.exec.profile;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.Timeline;
import dev.weft.optimize.cost.LoopPlan;
import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a report needs to know of one run: its outermost {@code parfor} loops, and the time of each line. */
public final class Recording {
    /**
     * @param plan that of its longest entry, with the reasons. Empty if it failed before it had one
     * @param timeline on the clock of the totals, which counts from the recording's start
     */
    public record Loop(Span span, LoopProfile.Totals totals, Timeline timeline, String plan) {}

    /** The time is that of all workers together, and of a line's own work, without the lines that it calls or encloses. */
    public record File(Source source, Map<Integer, Long> nanosByLine) {}

    /** @param loops in the order of their first entries */
    public record Result(long nanos, List<Loop> loops, List<File> files) {}

    /** All the entries to one loop. */
    public static final class Track {
        final Span span;
        public final Timeline timeline = new Timeline();
        public final LoopProfile profile;
        private long longestNanos = -1;
        private volatile @Nullable LoopPlan plan;

        private Track(Span span, LongSupplier clock) {
            this.span = span;
            this.profile = new LoopProfile(clock, timeline);
        }

        public void ran(long nanos, @Nullable LoopPlan its) {
            if (nanos > longestNanos && its != null) {
                longestNanos = nanos;
                plan = its;
            }
        }
    }

    private final long started = System.nanoTime();
    public final LongSupplier clock = () -> System.nanoTime() - started;
    public final LineSampler sampler = new LineSampler();
    private final IdentityHashMap<Span, Track> bySpan = new IdentityHashMap<>();
    private final List<Track> tracks = new ArrayList<>();

    public synchronized Track track(Span loop) {
        Track track = bySpan.get(loop);
        if (track == null) {
            track = new Track(loop, clock);
            bySpan.put(loop, track);
            tracks.add(track);
        }
        return track;
    }

    /** Ends the recording, even in the middle of a loop. */
    public synchronized Result finish() {
        List<File> files = sampler.stop();
        List<Loop> loops = new ArrayList<>();
        for (Track track : tracks) {
            track.profile.end();
            LoopPlan plan = track.plan;
            loops.add(new Loop(
                    track.span,
                    track.profile.totals(),
                    track.timeline,
                    plan == null ? "" : plan.explanation().get()));
        }
        return new Result(clock.getAsLong(), loops, files);
    }
}
