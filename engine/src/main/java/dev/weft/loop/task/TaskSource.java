package dev.weft.loop.task;

/** Cuts iterations into tasks, one at a time, so that a loop of any length takes no memory. */
public final class TaskSource {
    private final Schedule schedule;
    private final long until;
    private final long grain;
    private final long leastGroup;
    private long next;
    private long issued;
    private long batchSize;

    /** Every edge but the last falls on a multiple of {@code grain}, as {@code range.from()} must. */
    public TaskSource(Schedule schedule, Task range, long grain) {
        this.schedule = schedule;
        this.next = range.from();
        this.until = range.until();
        this.grain = grain;
        this.leastGroup = schedule.leastGroup(until - next, schedule.workers());
    }

    public boolean hasNext() {
        return next < until;
    }

    /** Where the next task will start. */
    public long position() {
        return next;
    }

    public Task next() {
        long left = until - next;
        long grains = ceilDiv(Math.min(left, Math.max(leastGroup, size(left))), grain);
        long from = next;
        next = grains >= ceilDiv(left, grain) ? until : from + grains * grain;
        issued++;
        return new Task(from, next);
    }

    private long size(long left) {
        int workers = schedule.workers();
        if (issued % workers == 0) {
            batchSize = ceilDiv(left, 2L * workers);
        }
        return switch (schedule.partitioner()) {
            case NAIVE -> 1;
            case FIXED -> schedule.taskSize();
            case STATIC -> ceilDiv(left, Math.max(1, workers - issued));
            case FACTORING -> batchSize;
            case FACTORING_CMIN -> Math.max(batchSize, schedule.taskSize());
            case FACTORING_CMAX -> Math.min(batchSize, schedule.taskSize());
        };
    }

    private static long ceilDiv(long amount, long divisor) {
        return (amount - 1) / divisor + 1;
    }
}
