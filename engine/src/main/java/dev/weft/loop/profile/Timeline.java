package dev.weft.loop.profile;

import java.util.ArrayList;
import java.util.List;

/**
 * When each worker ran what, in bounded memory: once a worker's lane is full, neighbouring bars become one. One thread at
 * a time may use it.
 */
public final class Timeline {
    /** Why a task was handed out. */
    public enum Attempt {
        FIRST,
        /** The worker that has it is overdue. */
        DUPLICATE,
        /** The worker that had it was lost. */
        RERUN
    }

    /** What became of a task. */
    public enum Fate {
        MERGED,
        /** It was cancelled, outrun by a duplicate, or lost with its worker. */
        UNUSED,
        FAILED
    }

    /**
     * One task, or several. A bar of several has the most unusual attempt and fate among them.
     *
     * @param from the first iteration of its first task
     * @param tasks 0 if it only goes on with a task that paused to report
     * @param busyNanos less than its length if there were gaps between its tasks
     */
    public record Bar(
            long startNanos,
            long endNanos,
            long busyNanos,
            long from,
            long iterations,
            long tasks,
            Attempt attempt,
            Fate fate) {
        Bar and(Bar next) {
            return new Bar(
                    startNanos,
                    next.endNanos,
                    busyNanos + next.busyNanos,
                    from,
                    iterations + next.iterations,
                    tasks + next.tasks,
                    attempt.compareTo(next.attempt) < 0 ? next.attempt : attempt,
                    fate.compareTo(next.fate) < 0 ? next.fate : fate);
        }
    }

    /** A task that waits longer than this to go on gets a new bar. */
    private static final long LONGEST_PAUSE_NANOS = 2_000_000;

    private static final int BARS_IN_ALL = 8192;
    private static final int MOST_BARS_PER_LANE = 256;
    private static final int LEAST_BARS_PER_LANE = 8;

    /** A lane earns its room with time, since drawing a full one would take a short run's 1%. */
    private static final int FIRST_BARS_PER_LANE = 40;

    private static final long NANOS_PER_BAR = 20_000_000;

    private final List<Lane> lanes = new ArrayList<>();

    /** A worker's bars come in the order of time. */
    public void add(int worker, Bar bar) {
        while (lanes.size() <= worker) {
            lanes.add(new Lane());
        }
        Lane lane = lanes.get(worker);
        lane.add(bar);
        long earned = Math.min(MOST_BARS_PER_LANE, FIRST_BARS_PER_LANE + bar.endNanos / NANOS_PER_BAR);
        int room = (int) Math.max(LEAST_BARS_PER_LANE, Math.min(earned, BARS_IN_ALL / lanes.size()));
        if (lane.bars.size() > room) {
            lane.coarsen(room);
        }
    }

    /** One more than the highest worker that has a bar. */
    public int workers() {
        return lanes.size();
    }

    public List<Bar> bars(int worker) {
        return worker < lanes.size() ? List.copyOf(lanes.get(worker).bars) : List.of();
    }

    private static final class Lane {
        List<Bar> bars = new ArrayList<>();

        /** Neighbours that fit within this time are one bar. */
        private long resolutionNanos = -1;

        void add(Bar bar) {
            int last = bars.size() - 1;
            if (last >= 0 && belongTogether(bars.get(last), bar)) {
                bars.set(last, bars.get(last).and(bar));
            } else {
                bars.add(bar);
            }
        }

        private boolean belongTogether(Bar last, Bar next) {
            return next.endNanos - last.startNanos <= resolutionNanos
                    || (next.tasks == 0
                            && next.attempt == last.attempt
                            && next.fate == last.fate
                            && next.startNanos - last.endNanos <= LONGEST_PAUSE_NANOS);
        }

        /** Any two neighbours then span more than the resolution, so a fifth of the room is free at least. */
        void coarsen(int room) {
            List<Bar> fine = bars;
            resolutionNanos =
                    (long) Math.ceil(2.5 * (fine.get(fine.size() - 1).endNanos - fine.get(0).startNanos) / room);
            bars = new ArrayList<>();
            for (Bar bar : fine) {
                add(bar);
            }
        }
    }
}
