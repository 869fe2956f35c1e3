package dev.weft.testkit;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The fate of one worker, which is known in advance: when it is there, when it is frozen, and how fast it is. */
final class SimulatedMachine {
    static final long NEVER = Long.MAX_VALUE;

    private final int index;
    private final long joinsAt;
    /** From the start of each to its end. They do not touch. */
    private final NavigableMap<Long, Long> freezes = new TreeMap<>();

    private double slowdown = 1;
    private long diesAt = NEVER;

    SimulatedMachine(int index, long joinsAt) {
        this.index = index;
        this.joinsAt = joinsAt;
    }

    void slowDown(double factor) {
        slowdown = factor;
    }

    void kill(long time) {
        diesAt = Math.min(diesAt, time);
    }

    void freeze(long from, long until) {
        Map.Entry<Long, Long> other = freezes.floorEntry(until);
        if (other != null && other.getValue() >= from) {
            freezes.remove(other.getKey());
            freeze(Math.min(from, other.getKey()), Math.max(until, other.getValue()));
        } else {
            freezes.put(from, until);
        }
    }

    int index() {
        return index;
    }

    long joinsAt() {
        return joinsAt;
    }

    long diesAt() {
        return diesAt;
    }

    Map<Long, Long> freezes() {
        return freezes;
    }

    /** When work of this cost ends, if the machine lives. It must not be frozen at the start. */
    long finish(long start, long cost) {
        long taken = (long) Math.min(cost * slowdown, (double) EventQueue.HORIZON_NANOS);
        long end = Math.min(start + taken, EventQueue.HORIZON_NANOS);
        for (Map.Entry<Long, Long> freeze = freezes.higherEntry(start);
                freeze != null && freeze.getKey() <= end;
                freeze = freezes.higherEntry(freeze.getKey())) {
            end += freeze.getValue() - freeze.getKey();
        }
        return end;
    }

    /** Does something now, or when the machine thaws; or never, if it is dead by then. */
    void whenAwake(EventQueue events, Runnable action) {
        Map.Entry<Long, Long> freeze = freezes.floorEntry(events.now());
        if (freeze != null && freeze.getValue() > events.now()) {
            events.at(freeze.getValue(), () -> whenAwake(events, action));
        } else if (events.now() < diesAt) {
            action.run();
        }
    }
}
