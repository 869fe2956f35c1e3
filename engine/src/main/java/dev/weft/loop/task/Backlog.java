package dev.weft.loop.task;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tasks of a loop that no worker has. */
public interface Backlog {
    /** Where the earliest starts, or {@link Long#MAX_VALUE} if there is none. */
    long position();

    /** Removes a task for this worker, among those that start before {@code limit}; null if it should wait. */
    @Nullable
    Task take(int worker, long limit);

    /** Takes back a task whose worker was lost, or the rest of one that has paused at a multiple of the grain. */
    void putBack(Task task);

    /** The tasks that a partitioner cuts, earliest first, for whoever asks. */
    static Backlog of(TaskSource fresh) {
        NavigableMap<Long, Task> returned = new TreeMap<>();
        return new Backlog() {
            @Override
            public long position() {
                return !returned.isEmpty() ? returned.firstKey() : fresh.hasNext() ? fresh.position() : Long.MAX_VALUE;
            }

            @Override
            public @Nullable Task take(int worker, long limit) {
                if (position() >= limit) {
                    return null;
                }
                return returned.isEmpty()
                        ? fresh.next()
                        : returned.pollFirstEntry().getValue();
            }

            @Override
            public void putBack(Task task) {
                returned.put(task.from(), task);
            }
        };
    }
}
