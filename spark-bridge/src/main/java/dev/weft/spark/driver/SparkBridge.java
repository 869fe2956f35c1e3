package dev.weft.spark.driver;

import dev.weft.actors.remote.RemoteProvider;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Storage;
import dev.weft.exec.run.SparkRequest;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Shipment;
import dev.weft.loop.Site;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.Offer;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.MatrixMerge;
import dev.weft.loop.result.Merge;
import dev.weft.loop.task.Schedule;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.spark.task.Session;
import dev.weft.spark.task.SparkJob;
import dev.weft.spark.task.SparkMerge;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An engine's connection to Spark: it arranges the Spark jobs that a loop's parameters ask for. */
final class SparkBridge implements RemoteProvider.Connection {
    private final Session session;
    private final boolean ownsContext;

    SparkBridge(Session session, boolean ownsContext) {
        this.session = session;
        this.ownsContext = ownsContext;
    }

    @Override
    public LoopBackend backend(ParforOptions.Mode mode) {
        return (job, schedule, cancellation) -> runOnSpark(job, schedule, mode, false, cancellation);
    }

    @Override
    public LoopBackend stage(SparkRequest request, LoopBackend backend) {
        LoopBackend iterations = !request.partitions()
                ? backend
                : switch (request.mode()) {
                    case LOCAL, CLUSTER ->
                        (job, schedule, cancellation) -> runElsewhere(job, schedule, request, backend, cancellation);
                    case REMOTE_SPARK ->
                        (job, schedule, cancellation) -> runOnSpark(job, schedule, request.mode(), true, cancellation);
                    case REMOTE_SPARK_DP -> backend;
                };
        return request.merges()
                ? (job, schedule, cancellation) -> merge(job, schedule, request, iterations, cancellation)
                : iterations;
    }

    private @Nullable Failure runOnSpark(
            LoopJob job,
            Schedule schedule,
            ParforOptions.Mode mode,
            boolean partitionsFirst,
            Cancellation cancellation) {
        boolean fused = mode == ParforOptions.Mode.REMOTE_SPARK_DP;
        int workers = schedule.workersGiven() ? schedule.workers() : (int) Math.min(session.slots(), job.iterations());
        try (SparkInputs inputs = new SparkInputs(session, job, workers)) {
            // What lies in scratch files is too large to broadcast, and too far away to fetch slice by slice.
            job.partitioning(() -> {
                Session.run(() -> inputs.partition(
                        input -> fused
                                || partitionsFirst
                                || (input.value() instanceof ExternalMatrix && input.file() == null),
                        partitionsFirst));
                if (partitionsFirst) {
                    inputs.materialise(cancellation);
                }
            });
            return new SparkLoop(session, job, schedule, workers, inputs, fused).run(cancellation);
        }
    }

    /** Runs the iterations on another backend, whose workers get their slices from Spark's partitions. */
    private @Nullable Failure runElsewhere(
            LoopJob job, Schedule schedule, SparkRequest request, LoopBackend backend, Cancellation cancellation) {
        try (SparkInputs inputs = new SparkInputs(session, job, Math.max(schedule.workers(), session.slots()))) {
            job.partitioning(() -> Session.run(() -> inputs.partition(input -> true, true)));
            if (inputs.partitioned.isEmpty()) {
                return backend.run(job, schedule, cancellation);
            }
            job.partitioning(() -> inputs.materialise(cancellation));
            Shipment given = job.shipment();
            List<Input> replaced = new ArrayList<>(given.inputs());
            for (SparkInputs.Sliced sliced : inputs.partitioned) {
                Storage source = new PartitionReader(session, job, inputs, sliced, schedule.workers(), cancellation);
                replaced.set(
                        replaced.indexOf(sliced.input()),
                        new Input(
                                sliced.input().name(),
                                new ExternalMatrix(sliced.slicing().shape(), source),
                                sliced.slicing()));
            }
            Shipment shipment = new Shipment(given.code(), given.arguments(), replaced, given.files());
            try (RemoteLoop here =
                    request.mode() == ParforOptions.Mode.LOCAL ? open(shipment, backend, request) : null) {
                return backend.run(new StagedJob(job, job.merges(), shipment, here), schedule, cancellation);
            }
        }
    }

    private RemoteLoop open(Shipment shipment, LoopBackend local, SparkRequest request) {
        Site site = new Site(
                session.budget(),
                local,
                request.bytesPerWorker(),
                SparkBridge.class.getClassLoader(),
                request.scratch());
        return shipment.code()
                .install(site)
                .open(
                        shipment.arguments(),
                        shipment.inputs().stream().map(Input::value).toList(),
                        shipment.files());
    }

    /** Runs the loop, and then a job for each matrix result, all at once. */
    private @Nullable Failure merge(
            LoopJob job, Schedule schedule, SparkRequest request, LoopBackend backend, Cancellation cancellation) {
        List<Merge> merges = new ArrayList<>(job.merges());
        List<SparkMerge> onSpark = new ArrayList<>();
        List<SparkJob> running = new ArrayList<>();
        try {
            for (int output = 0; output < merges.size(); output++) {
                if (merges.get(output) instanceof MatrixMerge merge && merge.target() != null) {
                    onSpark.add(new SparkMerge(session, job, merge, request.scratch()));
                    merges.set(output, onSpark.get(onSpark.size() - 1));
                }
            }
            Failure failure = backend.run(new StagedJob(job, merges, null, null), schedule, cancellation);
            if (failure != null) {
                return failure;
            }
            onSpark.stream().map(SparkMerge::start).filter(Objects::nonNull).forEach(running::add);
            running.forEach(spark -> spark.await(cancellation));
            for (SparkMerge merge : onSpark) {
                failure = Failure.first(failure, merge.failure());
            }
            return failure;
        } finally {
            running.forEach(SparkJob::close);
            onSpark.forEach(SparkMerge::close);
        }
    }

    @Override
    public Offer offer() {
        return Offers.of(session.context());
    }

    @Override
    public void rest() {
        session.broadcasts.clear();
    }

    @Override
    public void close() {
        if (ownsContext) {
            session.closeAndStop();
        } else {
            session.close();
        }
    }
}
