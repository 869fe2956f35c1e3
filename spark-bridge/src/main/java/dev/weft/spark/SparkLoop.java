package dev.weft.spark;

import dev.weft.actors.Coordinator;
import dev.weft.loop.Backlog;
import dev.weft.loop.Failure;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.Task;
import dev.weft.loop.TaskPartitioner;
import dev.weft.loop.TaskSource;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.ReportCodec;
import dev.weft.serialization.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.jspecify.annotations.Nullable;

/**
 * One entry to a loop as one Spark job. Spark places, retries and speculates the tasks. Each joins the loop's coordinator
 * as a worker, so iterations are handed out, counted and merged exactly as on any other backend.
 */
final class SparkLoop {
    private static final long TICK_MILLIS = 100;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** For the tasks to end by themselves. One on a frozen executor never does. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Session session;
    private final LoopJob job;
    private final Schedule schedule;
    private final int workers;
    private final Inputs inputs;
    private final ReportCodec reports;
    private final Roster roster;
    private final String mode;
    private final CompletableFuture<Optional<Failure>> outcome = new CompletableFuture<>();

    /** @param fused whether this job is also the one that partitions the inputs */
    SparkLoop(Session session, LoopJob job, Schedule schedule, int workers, Inputs inputs, boolean fused) {
        this.session = session;
        this.job = job;
        this.schedule = schedule;
        this.workers = workers;
        this.inputs = inputs;
        this.reports = session.wire.reports(job.shipment().code());
        boolean partitioned = !inputs.partitioned.isEmpty();
        this.mode = partitioned ? (fused ? "spark-dp (" : "spark (") + inputs.describe() + ")" : "spark";
        // Otherwise there are only as many tasks as workers, and a speculative copy should get to help.
        int mostAtOnce = partitioned && schedule.workersGiven() ? workers : Integer.MAX_VALUE;
        this.roster = new Roster(job, mode, mostAtOnce, session.driver.merging().get());
    }

    @Nullable
    Failure run(Cancellation cancellation) {
        SparkListener losses = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                roster.ended(
                        end.taskInfo().taskId(),
                        end.reason() instanceof TaskFailedReason failed
                                ? failed.toErrorString().lines().findFirst().orElse("")
                                : null);
            }
        };
        roster.workFor(session.driver
                .actors()
                .spawn(Coordinator.create(start(), roster, found -> outcome.complete(Optional.ofNullable(found)))));
        Runnable abort = () -> roster.tell(new Coordinator.Abort(new Cancellation.Cancelled()));
        try (Cancellation.Registration ignored = cancellation.onCancel(abort)) {
            Session.run(() -> session.spark.sc().addSparkListener(losses));
            try (SparkJob spark = new SparkJob(
                    session,
                    "loop on " + mode,
                    this::answer,
                    () -> inputs.rdd().foreachPartitionAsync(inputs.task()))) {
                session.driver.budget().whileIdle(() -> follow(spark));
            }
        } finally {
            session.spark.sc().removeSparkListener(losses);
            if (!outcome.isDone()) {
                abort.run();
                Object unused = outcome.join();
            }
        }
        return outcome.join().orElse(null);
    }

    private Coordinator.Start start() {
        Schedule tasks = new Schedule(
                workers, schedule.partitioner(), schedule.taskSize(), schedule.handOff(), schedule.rebalances());
        Backlog backlog;
        if (!inputs.partitioned.isEmpty()) {
            // A partition has one worker, and cutting it up would help nobody.
            TaskPartitioner partitioner = schedule.rebalances() ? TaskPartitioner.STATIC : schedule.partitioner();
            tasks = new Schedule(1, partitioner, schedule.taskSize(), schedule.handOff());
            backlog = new PartitionedBacklog(inputs.partitions(), tasks, job.grain(), roster);
        } else {
            backlog = Backlog.of(new TaskSource(tasks, new Task(0, job.iterations()), job.grain()));
        }
        return new Coordinator.Start(
                job, tasks, backlog, 0, 0, null, job.isRepeatable(), Coordinator.MOST_UNMERGED_BYTES);
    }

    /** Tells the coordinator the time, and of the job's end, until it has finished. */
    private void follow(SparkJob spark) {
        long started = System.nanoTime();
        boolean warned = false;
        while (!hasFinished()) {
            RuntimeException broken = failureOf(spark, 0);
            if (broken != null) {
                roster.tell(new Coordinator.Abort(broken));
                roster.disband();
                Object unused = outcome.join();
            } else if (!session.spark.isLocal()) {
                roster.tell(new Coordinator.Tick(System.nanoTime()));
            }
            if (!warned && !roster.hasBegun() && System.nanoTime() - started > PATIENCE_NANOS) {
                warned = true;
                session.driver
                        .log()
                        .accept("spark: no task of a loop has started yet; does the application have a free executor?");
            }
        }
        roster.disband();
        awaitTasks(spark);
    }

    /** After a success Spark should show one too. After a failure, the tasks that have not started are not waited for. */
    private void awaitTasks(SparkJob spark) {
        boolean succeeded = outcome.join().isEmpty();
        long deadline = System.nanoTime() + GRACE_NANOS;
        boolean ended = false;
        while (!ended && System.nanoTime() < deadline && (succeeded || !roster.hasLeft())) {
            ended = failureOf(spark, succeeded ? TICK_MILLIS : 1) != null;
        }
    }

    private boolean hasFinished() {
        try {
            outcome.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException | ExecutionException e) {
            return false;
        } catch (InterruptedException e) {
            roster.tell(new Coordinator.Abort(new Cancellation.Cancelled()));
            roster.disband();
            Object unused = outcome.join();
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
            Report report = reports.read(attachment, Long.MAX_VALUE);
            roster.tell(
                    tell.stopped()
                            ? new Coordinator.Stopped(tell.worker(), report)
                            : new Coordinator.Progressed(tell.worker(), report));
        } else if (request instanceof Request.Await await) {
            wire.write(roster.await(await.worker()), reply);
        } else if (request instanceof Request.Join join) {
            wire.write(roster.join(join), reply);
        } else if (request instanceof Request.File file) {
            FileRequests.answer(wire, job.shipment().files(), file.request(), reply);
        } else {
            inputs.answer(request, attachment, reply);
        }
    }
}
