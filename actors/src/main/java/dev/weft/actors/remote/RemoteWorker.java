package dev.weft.actors.remote;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.loop.WorkerSlot;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A {@link Worker} in another JVM than its coordinator's. A transport brings its orders and carries its reports. */
public final class RemoteWorker implements AutoCloseable {
    /**
     * Travels ahead of a report.
     *
     * @param stopped whether the report is its task's last
     * @param busyNanos what that task took
     */
    public record Label(int worker, boolean stopped, long busyNanos) {}

    /** Carries a report to {@link RemoteCoordinator#receive}. */
    public interface Sender {
        /** It may block. Once it has thrown an {@link IOException}, it is called no more. */
        void send(Label label, Report report) throws IOException;
    }

    private final WorkerSlot workerSlot;
    private final Outbox outbox;
    private final Consumer<Worker.Command> worker;
    private volatile long busyNanos;

    /** @param sending lends the threads on which the sender is called */
    public RemoteWorker(
            int id,
            Function<Cancellation, TaskRunner> opener,
            Cancellation cancellation,
            Worker.Compute compute,
            Executor sending,
            Sender sender) {
        this.workerSlot = new WorkerSlot(opener, cancellation, WorkerSlot.Reporting.FOR_RERUNS, System::nanoTime);
        this.outbox = new Outbox(sending, sender);
        this.worker = Worker.obeying(
                id, workerSlot, (task, work, stopped) -> compute.add(task, () -> timed(work), stopped), this::post);
    }

    /** One thread at a time may call. It does not block. */
    public void obey(Worker.Command command) {
        worker.accept(command);
    }

    private Report timed(Supplier<Report> work) {
        long started = System.nanoTime();
        Report report = work.get();
        busyNanos = System.nanoTime() - started;
        return report;
    }

    private void post(Coordinator.Command news) {
        if (news instanceof Coordinator.Stopped stopped) {
            outbox.add(new Label(stopped.worker(), true, busyNanos), stopped.report());
        } else if (news instanceof Coordinator.Progressed progressed) {
            outbox.add(new Label(progressed.worker(), false, 0), progressed.report());
        }
    }

    /** From now on it sends nothing. */
    public void silence() {
        outbox.close();
    }

    /** Called while no task is running. */
    @Override
    public void close() {
        workerSlot.close();
    }
}
