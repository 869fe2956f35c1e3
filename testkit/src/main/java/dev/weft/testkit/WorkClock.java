package dev.weft.testkit;

/** A worker's time within a task, which runs ahead of the simulation's. */
final class WorkClock {
    private final SimulatedMachine machine;
    private long now;
    private long present;

    WorkClock(SimulatedMachine machine) {
        this.machine = machine;
    }

    /** Goes back to the start of a task, of which all before the {@code present} has already happened. */
    void rewind(long start, long present) {
        this.now = start;
        this.present = present;
    }

    long now() {
        return now;
    }

    void spend(long cost) {
        now = machine.finish(now, cost);
    }

    boolean isInThePast() {
        return now < present;
    }

    void stopAtPresent() {
        now = present;
    }
}
