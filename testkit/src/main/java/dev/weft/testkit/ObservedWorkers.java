package dev.weft.testkit;

import dev.weft.loop.task.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Who is in the loop and who has which task, as the coordinator's messages show it. */
final class ObservedWorkers {
    private final Set<Integer> idle = new HashSet<>();
    /** The first iteration of each busy worker's task. */
    private final Map<Integer, Long> busy = new HashMap<>();
    /** How many workers have the unfinished task that starts at an iteration. */
    private final Map<Long, Integer> holders = new HashMap<>();

    private final long[] handedOut = new long[TaskSpan.Attempt.values().length];
    private int lateJoins;
    private int losses;

    void joined(int worker, long time) {
        idle.add(worker);
        lateJoins += time > 0 ? 1 : 0;
    }

    TaskSpan.Attempt given(int worker, Task task) {
        idle.remove(worker);
        busy.put(worker, task.from());
        Integer others = holders.get(task.from());
        holders.merge(task.from(), 1, Integer::sum);
        TaskSpan.Attempt attempt = others == null
                ? TaskSpan.Attempt.FIRST
                : others == 0 ? TaskSpan.Attempt.RERUN : TaskSpan.Attempt.DUPLICATE;
        handedOut[attempt.ordinal()]++;
        return attempt;
    }

    void stopped(int worker) {
        Long from = busy.remove(worker);
        if (from != null) {
            holders.remove(from);
            idle.add(worker);
        }
    }

    void lost(int worker) {
        Long from = busy.remove(worker);
        if (from != null) {
            holders.computeIfPresent(from, (unused, count) -> count - 1);
        }
        idle.remove(worker);
        losses++;
    }

    boolean hasIdle() {
        return !idle.isEmpty();
    }

    boolean isEmpty() {
        return idle.isEmpty() && busy.isEmpty();
    }

    long handedOut(TaskSpan.Attempt attempt) {
        return handedOut[attempt.ordinal()];
    }

    int lateJoins() {
        return lateJoins;
    }

    int losses() {
        return losses;
    }
}
