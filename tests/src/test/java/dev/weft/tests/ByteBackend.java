package dev.weft.tests;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.run.RunSettings;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopCode;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Shipment;
import dev.weft.loop.Site;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.LoopArguments;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.Sequencer;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.FileRequests;
import dev.weft.serialization.ReportCodec;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Digest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A remote backend at its most awkward. Everything goes through bytes, tasks run in shuffled order, each on a fresh runner
 * that has only its own regions, and some of a repeatable job are lost midway or after they have finished.
 */
public final class ByteBackend implements LoopBackend {
    private static final int MOST_AHEAD = 5;

    /** A task that runs ahead may spin on a stale read, or be one that an earlier failure should have cancelled. */
    private static final long AHEAD_MILLIS = 100;

    private final Wire wire;
    private final Random random;
    private final Map<Digest, LoopCode.Installed> installed = new HashMap<>();
    private final Site site;

    /** Of the latest loop. */
    public final Map<String, Input> inputs = new TreeMap<>();

    public byte[] code = {};

    public long iterations;
    public long largestReport;
    public long lost;

    public ByteBackend(Wire wire, long seed) {
        this(wire, seed, ByteBackend.class.getClassLoader());
    }

    public ByteBackend(Wire wire, long seed, ClassLoader application) {
        this.site = new Site(
                new ThreadBudget(1),
                LoopBackend.CALLER,
                1L << 30,
                application,
                Path.of(System.getProperty("java.io.tmpdir")));
        this.wire = wire;
        this.random = new Random(seed);
    }

    /** Has every outermost loop run here. */
    public RunSettings.Builder takeOver(RunSettings.Builder settings) {
        return settings.mode(ParforOptions.Mode.CLUSTER).backend(ParforOptions.Mode.CLUSTER, this);
    }

    @Override
    public synchronized @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation) {

        return new Loop(job, cancellation).run(schedule);
    }

    private <T> T send(Class<T> type, T message) {
        return wire.fromBytes(type, wire.toBytes(message));
    }

    private final class Loop {
        private final LoopJob job;
        private final Cancellation cancellation;
        private final Shipment shipment;
        private final LoopCode.Installed code;
        private final ReportCodec there;
        private final ReportCodec here;
        private final Sequencer sequencer = new Sequencer(0);
        private final Map<String, Value> whole = new HashMap<>();
        private @Nullable Failure failure;

        Loop(LoopJob job, Cancellation cancellation) {
            this.job = job;
            this.cancellation = cancellation;
            this.shipment = job.shipment();
            Wire.Packed packed = wire.pack(shipment.code());
            ByteBackend.this.code = packed.bytes();
            LoopCode arrived = wire.fromBytes(LoopCode.class, packed.bytes());
            this.code = installed.computeIfAbsent(packed.digest(), unused -> arrived.install(site));
            this.there = wire.reports(arrived);
            this.here = wire.reports(shipment.code());
            inputs.clear();
            shipment.inputs().forEach(input -> inputs.put(input.name(), input));
        }

        @Nullable
        Failure run(Schedule schedule) {
            Ledger ledger = job.ledger();
            for (Report done = ledger.finishedAfter(0); done != null; done = ledger.finishedAfter(done.until())) {
                sequencer.add(done, this::merge);
            }
            Schedule several = new Schedule(3, TaskPartitioner.FACTORING, 1, schedule.handOff());
            Backlog backlog =
                    ledger.leaveOut(Backlog.of(new TaskSource(several, new Task(0, job.iterations()), job.grain())));
            while (failure == null && sequencer.frontier() < job.iterations()) {
                List<Task> drawn = new ArrayList<>();
                for (Task task; drawn.size() < MOST_AHEAD && (task = backlog.take(0, Long.MAX_VALUE)) != null; ) {
                    drawn.add(task);
                }
                Collections.shuffle(drawn, random);
                for (Task task : drawn) {
                    Task rest = failure == null ? attempt(task) : null;
                    if (rest != null) {
                        backlog.putBack(rest);
                    }
                }
            }
            return failure;
        }

        /** Returns what is left of the task. */
        private @Nullable Task attempt(Task task) {
            Cancellation own = cancellation.child();
            boolean doomed = random.nextInt(4) == 0 && job.isRepeatable();
            if (task.from() > sequencer.frontier() && job.isRepeatable()) {
                CompletableFuture.delayedExecutor(AHEAD_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                        .execute(own::cancel);
            }
            TaskRunner.Listener listener = new TaskRunner.Listener() {
                @Override
                public void interim(Report report) {
                    sequencer.add(back(report), Loop.this::merge);
                    if (failure != null || (doomed && random.nextInt(3) == 0)) {
                        own.cancel();
                    }
                }

                @Override
                public boolean wantsPause() {
                    return random.nextInt(8) == 0;
                }

                @Override
                public boolean mayRerun() {
                    return true;
                }
            };
            Report report;
            try (RemoteLoop loop = code.open(
                            send(LoopArguments.class, shipment.arguments()),
                            inputsOf(task),
                            new FileRequests(wire, this::ask));
                    TaskRunner runner = loop.openRunner(0, own)) {
                report = back(runner.run(task, listener));
            }
            if ((doomed || own.isCancelled()) && !cancellation.isCancelled()) {
                lost++;
                return task;
            }
            iterations += report.until() - report.from();
            largestReport = Math.max(largestReport, report.bytes());
            job.ranOn("bytes", report.until() - report.from());
            job.ledger().record(report);
            sequencer.add(report, this::merge);
            return report.failure() == null ? task.restFrom(report.until()) : null;
        }

        private List<Value> inputsOf(Task task) {
            List<Value> values = new ArrayList<>();
            for (Input input : shipment.inputs()) {
                Slicing slicing = input.slicing();
                if (slicing == null) {
                    values.add(whole.computeIfAbsent(input.name(), unused -> send(Value.class, input.value())));
                    continue;
                }
                Pieces pieces = new Pieces();
                for (Region region : slicing.regions(task)) {
                    pieces.add(region, send(Matrix.class, ((Matrix) input.value()).slice(region)));
                }
                values.add(new ExternalMatrix(send(Shape.class, slicing.shape()), pieces));
            }
            return values;
        }

        private InputStream ask(byte[] request) throws IOException {
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            FileRequests.answer(wire, shipment.files(), request, reply);
            return new ByteArrayInputStream(reply.toByteArray());
        }

        private Report back(Report report) {
            try {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                there.write(report, bytes);
                return here.read(new ByteArrayInputStream(bytes.toByteArray()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void merge(Report report) {
            if (failure == null) {
                failure = report.failure();
                for (Part part : report.parts()) {
                    failure = Failure.first(
                            failure, job.merges().get(part.output()).acceptGuarded(part, report.from()));
                }
            }
        }
    }
}
