package dev.weft.loop.result;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code Checkpoint} holds of one entry to a loop. A backend runs no iteration that it holds, merges its reports
 * in their place, and has it record each task as soon as that stops.
 */
public interface Ledger {
    /** For a loop without a checkpoint. */
    Ledger NONE = new Ledger() {
        @Override
        public @Nullable Report finishedAfter(long iteration) {
            return null;
        }

        @Override
        public void record(Report report) {}
    };

    /** A part that lies on disk until its turn comes. */
    abstract class Stored implements Part {
        /** The parts that it stands for, in order. */
        public abstract List<Part> load();

        @Override
        public final long bytes() {
            return 0;
        }
    }

    /** The first report from an earlier run that ends after the given iteration, or null. Its parts are {@link Stored}. */
    @Nullable
    Report finishedAfter(long iteration);

    /**
     * Keeps a task's last report, which must not have been merged yet. It ignores one that it has, one with a failure,
     * and one that starts or ends within a grain. Any thread may call.
     */
    void record(Report report);

    /** A runner that records each of its tasks, on the thread that ran it. */
    default TaskRunner recording(TaskRunner runner) {
        return runner.wrappedBy((task, listener) -> {
            Report report = runner.run(task, listener);
            record(report);
            return report;
        });
    }

    /** The first stretch of a task that has yet to run, or null. */
    default @Nullable Task firstOpen(Task task) {
        Task rest = task;
        while (rest != null) {
            Report done = finishedAfter(rest.from());
            if (done == null || done.from() > rest.from()) {
                return done == null ? rest : new Task(rest.from(), Math.min(rest.until(), done.from()));
            }
            rest = rest.restFrom(done.until());
        }
        return null;
    }

    /** A backlog's tasks, less what is finished. */
    default Backlog leaveOut(Backlog all) {
        return finishedAfter(0) == null
                ? all
                : new Backlog() {
                    @Override
                    public long position() {
                        return all.position();
                    }

                    @Override
                    public @Nullable Task take(int worker, long limit) {
                        for (Task task = all.take(worker, limit); task != null; task = all.take(worker, limit)) {
                            Task open = firstOpen(task);
                            if (open != null && open.from() > task.from()) {
                                all.putBack(new Task(open.from(), task.until()));
                            } else if (open != null) {
                                if (open.until() < task.until()) {
                                    all.putBack(new Task(open.until(), task.until()));
                                }
                                return open;
                            }
                        }
                        return null;
                    }

                    @Override
                    public void putBack(Task task) {
                        all.putBack(task);
                    }
                };
    }
}
