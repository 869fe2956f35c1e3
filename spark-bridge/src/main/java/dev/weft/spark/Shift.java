package dev.weft.spark;

import dev.weft.actors.Worker;
import dev.weft.loop.RemoteLoop;
import dev.weft.loop.Report;
import dev.weft.loop.Station;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ComputeThreads;
import dev.weft.runtime.ThreadBudget;
import dev.weft.serialization.ReportCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** One run of a Spark task, as a worker. The task's thread listens for orders, and one with a deep stack computes. */
final class Shift implements AutoCloseable {
    private final Line line;
    private final int worker;
    private final Holdings holdings;
    private final ReportCodec reports;
    private final Station station;
    private final ComputeThreads threads = new ComputeThreads("weft-compute", ThreadBudget.STACK_BYTES);
    private final ExecutorService compute = Executors.newSingleThreadExecutor(threads);
    private final Cancellation cancellation = new Cancellation();

    /** The first report that did not arrive. What follows it would leave a gap. */
    private volatile @Nullable IOException broken;

    Shift(Line line, int worker, RemoteLoop loop, Holdings holdings, ReportCodec reports, Station.Reporting reporting) {
        this.line = line;
        this.worker = worker;
        this.holdings = holdings;
        this.reports = reports;
        this.station = new Station(own -> loop.openRunner(worker, own), cancellation, reporting, System::nanoTime);
    }

    /** Returns once the driver needs this worker no more. */
    void work(TaskContext task) throws IOException {
        while (true) {
            Request.Orders orders = line.ask(new Request.Await(worker), Request.Orders.class);
            task.killTaskIfInterrupted();
            if (orders.leave()) {
                return;
            }
            if (broken != null) {
                throw broken;
            }
            orders.commands().forEach(this::obey);
        }
    }

    private void obey(Worker.Command command) {
        if (command instanceof Worker.Run run) {
            station.reset();
            compute.execute(() -> run(run.task()));
        } else if (command instanceof Worker.Pause) {
            station.requestPause();
        } else {
            station.cancel();
        }
    }

    private void run(Task task) {
        try {
            holdings.cover(task);
            send(station.run(task, interim -> send(interim, false), () -> false), true);
        } catch (IOException e) {
            broken = e;
        } catch (UncheckedIOException e) {
            broken = e.getCause();
        } catch (RuntimeException | Error e) {
            send(Report.failed(task.from(), e), true);
        }
    }

    private void send(Report report, boolean stopped) {
        try {
            if (broken == null) {
                line.call(new Request.Tell(worker, stopped), out -> reports.write(report, out))
                        .close();
            }
        } catch (IOException e) {
            broken = e;
            cancellation.cancel();
        }
    }

    @Override
    public void close() {
        // The coordinator has not asked for this cancellation, and would take its report for the loop's failure.
        broken = new Line.Closed();
        cancellation.cancel();
        compute.execute(station::close);
        compute.shutdown();
        threads.close();
    }
}
