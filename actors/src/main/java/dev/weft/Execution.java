package dev.weft;

import dev.weft.loop.profile.LoopWatcher;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.InnerSeeds;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of some work, as a job or within one: its cancellation, its deadline and its progress. */
final class Execution<R extends @Nullable Object> implements LoopWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Weft.class);

    final Engine engine;
    final JobOptions options;
    final Cancellation cancellation;

    private final Work.Action<R> action;
    private final AtomicReference<@Nullable RuntimeException> stopReason = new AtomicReference<>();
    private final List<Future<?>> timers = new CopyOnWriteArrayList<>();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong total = new AtomicLong();
    private final AtomicBoolean reportPending = new AtomicBoolean();
    private Progress reported = new Progress(-1, -1);
    private boolean ended;

    Execution(Engine engine, Work<R> work, Cancellation cancellation) {
        this.engine = engine;
        this.options = work.options;
        this.action = work.action;
        this.cancellation = cancellation;
    }

    /** For work within another job. */
    R runHere() {
        startTimers(this::stop, Runnable::run);
        LongSupplier enclosing = InnerSeeds.swap(null);
        try {
            return perform();
        } finally {
            InnerSeeds.swap(enclosing);
        }
    }

    void startTimers(Consumer<RuntimeException> onDeadline, Executor context) {
        if (options.deadlineNanos >= 0) {
            Runnable expire = () -> onDeadline.accept(new DeadlineException(Duration.ofNanos(options.deadlineNanos)));
            timers.add(engine.timer.schedule(expire, options.deadlineNanos, TimeUnit.NANOSECONDS));
        }
        if (options.progressListener != null) {
            Runnable tick = () -> {
                if (reportPending.compareAndSet(false, true)) {
                    engine.callBack(() -> context.execute(() -> reportProgress(false)));
                }
            };
            timers.add(engine.timer.scheduleAtFixedRate(tick, REPORT_NANOS, REPORT_NANOS, TimeUnit.NANOSECONDS));
        }
    }

    void stopTimers() {
        timers.forEach(timer -> timer.cancel(false));
    }

    /** The first reason is the one that is thrown. */
    void stop(RuntimeException reason) {
        stopReason.compareAndSet(null, reason);
        cancellation.cancel();
    }

    /** Throws only what {@link Weft#run} declares. */
    R perform() {
        try {
            cancellation.check();
            R result = action.perform(this);
            cancellation.check();
            return result;
        } catch (RuntimeException | Error e) {
            throw translate(e);
        } finally {
            stopTimers();
            reportProgress(true);
        }
    }

    private RuntimeException translate(Throwable thrown) {
        if (cancellation.isCancelled()) {
            // Whatever was thrown may be no more than the effect of an interrupt.
            return Objects.requireNonNullElseGet(
                    stopReason.get(), () -> new CancellationException("the enclosing job was cancelled"));
        }
        if (thrown instanceof ScriptError error) {
            return new ScriptException(error);
        }
        return thrown instanceof WeftException known ? known : new WeftException("the job failed: " + thrown, thrown);
    }

    Progress progress() {
        return new Progress(done.get(), total.get());
    }

    private synchronized void reportProgress(boolean last) {
        Progress now = progress();
        try {
            if (options.progressListener != null && !ended && !now.equals(reported)) {
                reported = now;
                options.progressListener.accept(now);
            }
        } catch (RuntimeException | Error e) {
            LOG.warn("A progress listener failed", e);
        }
        ended |= last;
        reportPending.set(false);
    }

    @Override
    public void entered(long iterations) {
        total.addAndGet(iterations);
    }

    @Override
    public void advanced(long iterations) {
        done.addAndGet(iterations);
    }
}
