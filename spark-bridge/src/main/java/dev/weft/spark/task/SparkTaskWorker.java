package dev.weft.spark.task;

import dev.weft.actors.remote.RemoteWorker;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.ReportCodec;
import dev.weft.spark.rpc.DriverRpcClient;
import dev.weft.spark.rpc.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** One run of a Spark task, as a worker. The task's thread listens for orders, and one with a deep stack computes. */
final class SparkTaskWorker implements AutoCloseable {
    private final DriverRpcClient rpcClient;
    private final int number;
    private final TaskSlices slices;
    private final ReportCodec reports;
    private final RemoteWorker worker;
    private final ComputeThreads threads = new ComputeThreads("weft-compute", ThreadBudget.STACK_BYTES);
    private final ExecutorService computing = Executors.newSingleThreadExecutor(threads);
    private final Cancellation cancellation = new Cancellation();

    /** A call to the driver that failed. It fails the Spark task, whose iterations can then run elsewhere. */
    private volatile @Nullable IOException broken;

    SparkTaskWorker(DriverRpcClient rpcClient, int number, RemoteLoop loop, TaskSlices slices, ReportCodec reports) {
        this.rpcClient = rpcClient;
        this.number = number;
        this.slices = slices;
        this.reports = reports;
        this.worker = new RemoteWorker(
                number, own -> loop.openRunner(number, own), cancellation, this::compute, threads, this::send);
    }

    /** Returns once the driver needs this worker no more. */
    void work(TaskContext task) throws IOException {
        while (true) {
            Request.Orders orders = rpcClient.ask(new Request.Await(number), Request.Orders.class);
            task.killTaskIfInterrupted();
            if (orders.leave()) {
                return;
            }
            if (broken != null) {
                throw broken;
            }
            orders.commands().forEach(worker::obey);
        }
    }

    private void compute(Task task, Supplier<Report> work, Consumer<Report> stopped) {
        computing.execute(() -> {
            try {
                slices.cover(task);
                stopped.accept(work.get());
            } catch (IOException e) {
                broken = e;
            } catch (UncheckedIOException e) {
                broken = e.getCause();
            } catch (RuntimeException | Error e) {
                stopped.accept(Report.failed(task.from(), e));
            }
        });
    }

    private void send(RemoteWorker.Label label, Report report) throws IOException {
        try {
            rpcClient
                    .call(new Request.Tell(label), out -> reports.write(report, out))
                    .close();
        } catch (IOException e) {
            broken = e;
            throw e;
        }
    }

    @Override
    public void close() {
        // The coordinator has not asked for this cancellation, and would take its report for the loop's failure.
        worker.silence();
        cancellation.cancel();
        computing.execute(worker::close);
        computing.shutdown();
        threads.close();
    }
}
