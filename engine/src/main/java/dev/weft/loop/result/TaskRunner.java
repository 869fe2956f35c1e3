package dev.weft.loop.result;

import dev.weft.loop.task.Task;
import java.util.function.BiFunction;

/** One worker's copy of a loop body. One thread at a time uses it. */
public interface TaskRunner extends AutoCloseable {
    /** What a runner tells and asks whoever drives it. */
    interface Listener {
        /**
         * Takes what cannot wait for the task's end, such as printed lines. If the task runs again these parts come
         * again, so their merge rule must ignore what it has seen.
         */
        void interim(Report report);

        /** Asked now and then, between grains. */
        default boolean wantsPause() {
            return false;
        }

        /** Whether another runner may have to go on from this one's last report. It then pauses only between grains. */
        default boolean mayRerun() {
            return false;
        }
    }

    /**
     * Runs a task until it ends, fails or pauses; it pauses when asked to, and when it has much to report. Only the same
     * runner may go on after a pause that is not at a multiple of the job's grain. It never throws, and is not used
     * again after a failure.
     */
    Report run(Task task, Listener listener);

    @Override
    void close();

    /** A runner for work around this one's tasks. Closing it closes this one. */
    default TaskRunner wrappedBy(BiFunction<Task, Listener, Report> wrapper) {
        return new TaskRunner() {
            @Override
            public Report run(Task task, Listener listener) {
                return wrapper.apply(task, listener);
            }

            @Override
            public void close() {
                TaskRunner.this.close();
            }
        };
    }
}
