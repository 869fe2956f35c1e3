package dev.weft.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Pace;
import dev.weft.loop.task.Task;
import dev.weft.runtime.RandomStream;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.InnerSeeds;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One worker of a Java loop: it takes a {@link Stretch} through tasks, and deals with the iterations that throw. */
final class LambdaRunner implements TaskRunner, PerWorker.Resources {

    /** The cancellation is looked at after as many iterations as have lately taken this long. */
    private static final long BURST_NANOS = 1_000;

    long busyNanos;

    private final LambdaEntry loop;
    private final Consumer<Throwable> onCloseFailure;
    private final Terminal.@Nullable Result<?> inPlace;
    private final ThreadBudget budget;
    private final Cancellation cancellation;
    private final Deque<AutoCloseable> states = new ArrayDeque<>(0);
    private final Pace pace = new Pace();
    private final boolean splits;
    private @Nullable Stretch stretch;
    private long stride;
    private long burst = 1;

    /** The seeds for the work that the iteration {@link #innerIndex} starts. */
    private @Nullable RandomStream innerSeeds;

    private long innerIndex;

    /**
     * @param inPlace the loop's result, if this runner may write to it, or null if everything must go into reports
     * @param splits whether a task may be split, and so has to ask often, however cheap its iterations have been
     */
    LambdaRunner(
            LambdaEntry loop,
            Terminal.@Nullable Result<?> inPlace,
            boolean splits,
            ThreadBudget budget,
            Cancellation cancellation,
            Consumer<Throwable> onCloseFailure) {
        this.loop = loop;
        this.onCloseFailure = onCloseFailure;
        this.inPlace = inPlace;
        this.splits = splits;
        this.budget = budget;
        this.cancellation = cancellation;
    }

    @Override
    public Report run(Task task, Listener listener) {
        long started = System.nanoTime();
        List<Part> parts = new ArrayList<>();
        LongSupplier enclosing = InnerSeeds.swap(loop.seeded() ? this::nextInnerSeed : null);
        try (Cancellation.Registration unused = cancellation.interruptThisThread()) {
            if (task.size() == 0) {
                return closeAndReport(task);
            }
            if (stretch == null) {
                stretch = loop.terminal().open(this, inPlace);
            }
            if (splits || stride == 0) {
                stride = pace.start(started);
                burst = 1;
            }
            return run(task, listener, stretch, parts);
        } catch (Exception | Error e) {
            return Report.failed(task.from(), e);
        } finally {
            InnerSeeds.swap(enclosing);
            busyNanos += System.nanoTime() - started;
        }
    }

    private long nextInnerSeed() {
        // Each worker's state is made alike, before any iteration.
        long index = stretch == null ? Long.MIN_VALUE : stretch.next;
        if (innerSeeds == null || index != innerIndex) {
            innerIndex = index;
            innerSeeds = RandomStream.ofIteration(loop.seed(), index);
            // The first is that of the iteration's own generator.
            long unused = innerSeeds.nextSeed();
        }
        return innerSeeds.nextSeed();
    }

    private Report run(Task task, Listener listener, Stretch body, List<Part> parts) {
        IndexRange indices = loop.indices();
        long leafSize = loop.terminal().leafSize(indices);
        long next = task.from();
        long checkAt = next + stride;
        body.next = indices.indexOf(next);
        try (Cancellation.Registration unused = cancellation.onCancel(body::halt)) {
            boolean pausing = false;
            while (next < task.until() && !(pausing && (leafSize == 0 || next % leafSize == 0))) {
                long leaf = leafSize == 0 ? 0 : next / leafSize;
                long leafEnd = leafSize == 0 ? task.until() : Math.min(task.until(), (leaf + 1) * leafSize);
                next = Math.min(checkAt, leafEnd);
                runUntil(indices.indexOf(next), body, parts);
                body.endStride(next == leafEnd, leaf, parts);
                if (next == checkAt) {
                    budget.takeTurns();
                    pausing = listener.wantsPause();
                    stride = pace.next(splits ? task.until() - next : indices.count());
                    burst = pace.iterationsIn(BURST_NANOS);
                    checkAt = next + stride;
                }
            }
            body.drain(parts);
            return new Report(task.from(), next, parts, null);
        } catch (Exception | Error e) {
            long failed = Math.min((long) body.next - indices.first(), task.until() - 1);
            return new Report(
                    task.from(),
                    failed,
                    List.of(),
                    Failure.error(failed, e instanceof Stretch.Spoilt ? requireNonNull(e.getCause()) : e));
        }
    }

    private void runUntil(int until, Stretch body, List<Part> parts) throws Exception {
        FaultPolicy faults = loop.faults();
        body.beginStride(until);
        int retried = 0;
        while (body.next < until) {
            int from = body.next;
            try {
                cancellation.check();
                body.run((int) Math.min(until, from + burst));
                retried = 0;
            } catch (Stretch.Spoilt e) {
                throw e;
            } catch (Exception e) {
                cancellation.check();
                innerSeeds = null;
                retried = body.next == from ? retried : 0;
                if (retried < faults.retries()) {
                    backOff(faults.waitNanos(retried++));
                } else if (faults.collects()) {
                    parts.add(new Skipped(body.next, e));
                    body.skip();
                    retried = 0;
                } else {
                    throw e;
                }
            }
        }
    }

    private void backOff(long nanos) {
        long until = System.nanoTime() + nanos;
        budget.whileIdle(() -> {
            while (!cancellation.isCancelled() && until - System.nanoTime() > 0) {
                // A body may have left its thread interrupted, with which it would not wait at all.
                boolean unused = Thread.interrupted();
                if (!cancellation.isCancelled()) {
                    LockSupport.parkNanos(until - System.nanoTime());
                }
            }
        });
    }

    @Override
    public long seed() {
        return loop.seed();
    }

    @Override
    public <S extends @Nullable Object> S own(S state) {
        if (state instanceof AutoCloseable closeable) {
            states.push(closeable);
        }
        return state;
    }

    private Report closeAndReport(Task empty) {
        List<Throwable> thrown = new ArrayList<>();
        close(thrown::add);
        return thrown.isEmpty()
                ? new Report(empty.from(), empty.until(), List.of(), null)
                : Report.failed(empty.from(), thrown.get(0));
    }

    @Override
    public void close() {
        close(onCloseFailure);
    }

    private void close(Consumer<Throwable> onFailure) {
        while (!states.isEmpty()) {
            try {
                states.pop().close();
            } catch (Exception | Error e) {
                onFailure.accept(e);
            }
        }
    }
}
