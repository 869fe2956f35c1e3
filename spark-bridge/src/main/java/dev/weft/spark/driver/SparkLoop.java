package dev.weft.spark.driver;

import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.Wire;
import dev.weft.spark.context.TaskSlots;
import dev.weft.spark.rpc.Request;
import dev.weft.spark.task.LoopTask;
import dev.weft.spark.task.Session;
import dev.weft.spark.task.SparkJob;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.jspecify.annotations.Nullable;

/**
 * One entry to a loop as one Spark job. Spark places, retries and speculates the tasks. Each joins the loop's coordinator
 * as a worker, so iterations are handed out, counted and merged exactly as on any other backend.
 *
 * <p>Dynamic allocation adds executors only for tasks that wait. So there a loop that lasts submits further jobs, for as
 * long as all its tasks find work. A partitioned loop needs none, since it has more partitions than there are slots.
 */
final class SparkLoop {
    private static final long TICK_MILLIS = 100;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** For the tasks to end by themselves. One on a frozen executor never does. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** As long as Spark itself lets tasks wait before it asks for executors. */
    private static final long GROW_AFTER_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Executors take seconds to start, so a large cluster should be reached in a few steps. */
    private static final int GROWTH = 4;

    private final Session session;
    private final LoopJob job;
    private final Schedule schedule;
    private final int workers;
    private final SparkInputs inputs;
    private final RemoteCoordinator coordinator;
    private final SparkWorkers sparkWorkers;
    private final String mode;
    private final boolean grows;
    private final List<SparkJob> sparkJobs = new ArrayList<>();
    private int submittedWorkers;

    /** @param fused whether this job is also the one that partitions the inputs */
    SparkLoop(Session session, LoopJob job, Schedule schedule, int workers, SparkInputs inputs, boolean fused) {
        this.session = session;
        this.job = job;
        this.schedule = schedule;
        this.workers = workers;
        this.inputs = inputs;
        this.coordinator = session.newCoordinator(job);
        boolean partitioned = !inputs.partitioned.isEmpty();
        this.mode = partitioned ? (fused ? "spark-dp (" : "spark (") + inputs.describe() + ")" : "spark";
        this.grows = !partitioned && !schedule.workersGiven() && TaskSlots.mayGrow(session.context());
        // Otherwise there are only as many tasks as workers, and a speculative copy should get to help.
        int mostAtOnce = partitioned && schedule.workersGiven() ? workers : Integer.MAX_VALUE;
        this.sparkWorkers = new SparkWorkers(job, mode, session.spark.isLocal(), mostAtOnce, coordinator);
    }

    @Nullable
    Failure run(Cancellation cancellation) {
        SparkListener losses = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                sparkWorkers.ended(
                        end.taskInfo().taskId(),
                        end.reason() instanceof TaskFailedReason failed
                                ? failed.toErrorString().lines().findFirst().orElse("")
                                : null);
            }
        };
        start();
        try (Cancellation.Registration ignored =
                cancellation.onCancel(() -> coordinator.abort(new Cancellation.Cancelled()))) {
            Session.run(() -> session.context().addSparkListener(losses));
            LoopTask task = Session.call(inputs::task);
            if (inputs.partitioned.isEmpty()) {
                growTo(grows ? Math.min(workers, session.spark.defaultParallelism()) : workers, task);
            } else {
                submit(inputs::rdd, task);
            }
            session.budget().whileIdle(() -> follow(task));
        } finally {
            sparkJobs.forEach(SparkJob::close);
            session.context().removeSparkListener(losses);
            if (!coordinator.outcome().isDone()) {
                breakOff(new Cancellation.Cancelled());
            }
        }
        return coordinator.outcome().join();
    }

    private void start() {
        if (inputs.partitioned.isEmpty()) {
            coordinator.start(
                    schedule, coordinator.tasks(schedule, workers, 0).backlog(UnaryOperator.identity()), sparkWorkers);
        } else {
            // A partition has one worker, and cutting it up would help nobody.
            TaskPartitioner partitioner = schedule.rebalances() ? TaskPartitioner.STATIC : schedule.partitioner();
            Schedule within = new Schedule(1, partitioner, schedule.taskSize(), schedule.handOff());
            coordinator.start(
                    within,
                    new PartitionedBacklog(inputs.partitions(), within, job.grain(), sparkWorkers),
                    sparkWorkers);
        }
    }

    private void growTo(int total, LoopTask task) {
        int more = total - submittedWorkers;
        if (more > 0) {
            submit(() -> session.seeds(Collections.nCopies(more, new byte[0])), task);
            submittedWorkers = total;
        }
    }

    private void submit(Supplier<JavaRDD<byte[]>> partitions, LoopTask task) {
        sparkJobs.add(new SparkJob(
                session, "loop on " + mode, this::answer, () -> partitions.get().foreachPartitionAsync(task)));
    }

    /** Waits for the coordinator, but not for the tasks. */
    private void breakOff(RuntimeException cause) {
        coordinator.abort(cause);
        sparkWorkers.disband();
        Object unused = coordinator.outcome().join();
    }

    /** Tells the coordinator the time, and of a job's end, until it has finished. */
    private void follow(LoopTask task) {
        long started = System.nanoTime();
        long lastShortOfWork = started;
        boolean warned = false;
        while (!hasFinished()) {
            RuntimeException broken = sparkJobs.stream()
                    .map(spark -> failureOf(spark, 0))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (broken != null) {
                breakOff(broken instanceof ScriptError error ? inputs.explain(error) : broken);
            } else if (!session.spark.isLocal()) {
                coordinator.tick();
            }
            if (!grows || sparkWorkers.employed() < submittedWorkers) {
                lastShortOfWork = System.nanoTime();
            } else if (System.nanoTime() - lastShortOfWork > GROW_AFTER_NANOS) {
                growTo((int) Math.min((long) GROWTH * submittedWorkers, job.iterations()), task);
            }
            if (!warned && !sparkWorkers.hasBegun() && System.nanoTime() - started > PATIENCE_NANOS) {
                warned = true;
                session.log("no task of a loop has started yet; does the application have a free executor?");
            }
        }
        sparkWorkers.disband();
        long deadline = System.nanoTime() + GRACE_NANOS;
        sparkJobs.forEach(spark -> awaitTasks(spark, deadline));
    }

    /** After a success Spark should show one too. After a failure, the tasks that have not started are not waited for. */
    private void awaitTasks(SparkJob spark, long deadline) {
        boolean succeeded = coordinator.outcome().join() == null;
        boolean ended = false;
        while (!ended && System.nanoTime() < deadline && (succeeded || !sparkWorkers.hasLeft())) {
            ended = failureOf(spark, succeeded ? TICK_MILLIS : 1) != null;
        }
    }

    private boolean hasFinished() {
        try {
            coordinator.outcome().get(TICK_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException | ExecutionException e) {
            return false;
        } catch (InterruptedException e) {
            breakOff(new Cancellation.Cancelled());
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Null while the job runs. No task ends before it is sent away, so even a success is a failure until then. */
    private static @Nullable RuntimeException failureOf(SparkJob spark, long millis) {
        try {
            return spark.await(millis) ? new IllegalStateException("a Spark job has ended before its loop") : null;
        } catch (ScriptError | Cancellation.Cancelled e) {
            return e;
        }
    }

    private void answer(Request request, InputStream attachment, OutputStream reply) throws IOException {
        Wire wire = session.wire;
        if (request instanceof Request.Tell tell) {
            coordinator.receive(tell.label(), attachment);
        } else if (request instanceof Request.Await await) {
            wire.write(sparkWorkers.await(await.worker()), reply);
        } else if (request instanceof Request.Join join) {
            wire.write(sparkWorkers.join(join), reply);
        } else if (request instanceof Request.File file) {
            FileRequests.answer(wire, job.shipment().files(), file.request(), reply);
        } else {
            inputs.answer(request, attachment, reply);
        }
    }
}
