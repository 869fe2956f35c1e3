package dev.weft.testkit;

import java.util.PriorityQueue;

/** Virtual time. Events of the same instant happen in the order in which they were planned. */
final class EventQueue {
    /** A hundred years, so that adding a delay to a time cannot overflow. */
    static final long HORIZON_NANOS = 100L * 365 * 24 * 3600 * 1_000_000_000;

    private record Event(long time, long order, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long planned;

    long now() {
        return now;
    }

    boolean isEmpty() {
        return events.isEmpty();
    }

    void at(long time, Runnable action) {
        events.add(new Event(time, planned++, action));
    }

    void after(long delay, Runnable action) {
        at(now + delay, action);
    }

    void runNext() {
        Event event = events.remove();
        if (event.time() >= HORIZON_NANOS) {
            throw new IllegalArgumentException("the loop would take more than 100 years");
        }
        now = event.time();
        event.action().run();
    }
}
