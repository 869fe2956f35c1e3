package dev.weft.exec.profile;

import dev.weft.runtime.Source;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds the time of each line by looking, now and then, where every worker is. */
public final class LineSampler {
    private static final long SHORTEST_INTERVAL_NANOS = 4_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 20_000_000;

    /** The interval grows with the run, up to the longest, so that a run has about this many samples at least. */
    private static final int ENOUGH_SAMPLES = 200;

    private final List<Position> positions = new ArrayList<>();

    /** By identity, since a record's own hash is slow to bootstrap. */
    private final IdentityHashMap<Source, Map<Integer, Long>> nanosByLine = new IdentityHashMap<>();

    private @Nullable Thread thread;
    private volatile boolean stopped;

    public synchronized Position newPosition() {
        if (thread == null) {
            thread = new Thread(this::sampleUntilStopped, "weft-sampler");
            thread.setDaemon(true);
            thread.start();
        }
        Position position = new Position();
        positions.add(position);
        return position;
    }

    private void sampleUntilStopped() {
        long started = System.nanoTime();
        for (long last = started; !stopped; ) {
            LockSupport.parkNanos(Math.max(
                    SHORTEST_INTERVAL_NANOS, Math.min(LONGEST_INTERVAL_NANOS, (last - started) / ENOUGH_SAMPLES)));
            long now = System.nanoTime();
            sample(now - last);
            last = now;
        }
    }

    private synchronized void sample(long nanos) {
        for (int i = 0; i < positions.size() && !stopped; i++) {
            Span place = positions.get(i).get();
            if (place != null) {
                nanosByLine
                        .computeIfAbsent(place.source(), unused -> new HashMap<>())
                        .merge(place.line(), nanos, Long::sum);
            }
        }
    }

    /** Returns the files that had any time. The thread ends within an interval. */
    synchronized List<Recording.File> stop() {
        stopped = true;
        List<Recording.File> files = new ArrayList<>();
        for (Map.Entry<Source, Map<Integer, Long>> file : nanosByLine.entrySet()) {
            files.add(new Recording.File(file.getKey(), file.getValue()));
        }
        return files;
    }
}
