package dev.weft.loop.result;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Turns reports that arrive in any order into a stream in iteration order, which ends at the first failure. */
public final class Sequencer {
    private final Map<Long, Deque<Report>> waiting = new HashMap<>();
    private long frontier;
    private long waitingBytes;
    private boolean failed;

    public Sequencer(long frontier) {
        this.frontier = frontier;
    }

    /** The first iteration whose report has not been passed on. */
    public long frontier() {
        return frontier;
    }

    public long waitingBytes() {
        return waitingBytes;
    }

    /** Passes on every report that is now next in line. A report of iterations that are already covered is dropped. */
    public void add(Report report, Consumer<Report> inOrder) {
        if (failed || report.from() < frontier) {
            return;
        }
        waiting.computeIfAbsent(report.from(), from -> new ArrayDeque<>()).add(report);
        waitingBytes += report.bytes();
        for (Deque<Report> next = waiting.remove(frontier); next != null; next = waiting.remove(frontier)) {
            for (Report ready : next) {
                waitingBytes -= ready.bytes();
                if (!failed && ready.from() == frontier) {
                    frontier = ready.until();
                    failed = ready.failure() != null;
                    inOrder.accept(ready);
                }
            }
        }
    }
}
