package dev.weft.actors;

import dev.weft.loop.task.Task;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The last round of a loop whose workers elsewhere hold state: an empty task has each close that, and report how it went. */
final class Closing {
    private final Assignments.Orders orders;
    private final Task empty;
    private final Set<Integer> used = new HashSet<>();
    private final Set<Integer> awaited = new HashSet<>();

    Closing(Assignments.Orders orders, long iterations) {
        this.orders = orders;
        this.empty = new Task(iterations, iterations);
    }

    void hasWorked(int worker) {
        used.add(worker);
    }

    /** Asks those of the idle workers that have worked, each once. Returns whether any has yet to answer. */
    boolean ask(Collection<Integer> idle) {
        for (int worker : idle) {
            if (used.remove(worker)) {
                awaited.add(worker);
                orders.give(worker, new Worker.Run(empty));
            }
        }
        return !awaited.isEmpty();
    }

    boolean awaits(int worker) {
        return awaited.contains(worker);
    }

    /** Returns whether it was awaited. */
    boolean forget(int worker) {
        return awaited.remove(worker);
    }
}
