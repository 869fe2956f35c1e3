package dev.weft.testkit;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * Tells the coordinator the time ten times a second, but leaves out ticks that would change little, so that a year costs
 * few more events than a minute. While nothing else happens they grow sparser.
 */
final class Ticker {
    private static final long PERIOD_NANOS = 100_000_000;
    /** A duplicate starts late by at most this fraction of the silence before it. */
    private static final int SILENCE_SHARE = 16;

    private final EventQueue events;
    private final BooleanSupplier mayDuplicate;
    private final LongConsumer tick;
    private long told;
    private long lastMessage;
    private long alarm = SimulatedMachine.NEVER;

    Ticker(EventQueue events, BooleanSupplier mayDuplicate, LongConsumer tick) {
        this.events = events;
        this.mayDuplicate = mayDuplicate;
        this.tick = tick;
    }

    /** Makes up for the latest tick that was left out. */
    void catchUp() {
        long due = events.now() - events.now() % PERIOD_NANOS;
        if (due > told) {
            told = due;
            tick.accept(due);
        }
    }

    void afterMessage() {
        lastMessage = events.now();
        setAlarm();
    }

    long lastMessage() {
        return lastMessage;
    }

    private void setAlarm() {
        long earliest = events.now() + (events.now() - lastMessage) / SILENCE_SHARE;
        long time = earliest - earliest % PERIOD_NANOS + PERIOD_NANOS;
        if (time < alarm && mayDuplicate.getAsBoolean() && !events.isEmpty()) {
            alarm = time;
            events.at(time, () -> {
                if (alarm == time) {
                    alarm = SimulatedMachine.NEVER;
                    catchUp();
                    setAlarm();
                }
            });
        }
    }
}
