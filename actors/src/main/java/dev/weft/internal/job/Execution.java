package dev.weft.internal.job;

import dev.weft.loop.profile.LoopWatcher;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.InnerSeeds;
import java.io.Serializable;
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

/** One run of some work, as a job or within one: its cancellation, its deadline and its progress. */
public final class Execution<R extends @Nullable Object> implements LoopWatcher {
    /** What a kind of work does, on a thread of the engine. As a serializable lambda it can be part of a checkpoint's key. */
    public interface Action<R extends @Nullable Object> extends Serializable {
        R perform(Execution<?> execution);
    }

    public final Engine engine;
    public final JobOptions options;
    public final Cancellation cancellation;

    private final Action<R> action;
    private final AtomicReference<@Nullable RuntimeException> stopReason = new AtomicReference<>();
    private final List<Future<?>> timers = new CopyOnWriteArrayList<>();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong total = new AtomicLong();
    private final AtomicBoolean reportPending = new AtomicBoolean();
    private List<Long> reported = List.of();
    private boolean ended;

    public Execution(Engine engine, Action<R> action, JobOptions options, Cancellation cancellation) {
        this.engine = engine;
        this.options = options;
        this.action = action;
        this.cancellation = cancellation;
    }

    /** The error as the caller gets it. */
    public RuntimeException failure(ScriptError error) {
        return engine.api.failure(error.getMessage() + "; " + error.advice(), error.getCause());
    }

    /** For work within another job. */
    public R runHere() {
        startTimers(this::stop, Runnable::run);
        LongSupplier enclosing = InnerSeeds.swap(null);
        try {
            return perform();
        } finally {
            InnerSeeds.swap(enclosing);
        }
    }

    public void startTimers(Consumer<RuntimeException> onDeadline, Executor context) {
        if (options.deadlineNanos >= 0) {
            Runnable expire =
                    () -> onDeadline.accept(engine.api.missedDeadline(Duration.ofNanos(options.deadlineNanos)));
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

    public void stopTimers() {
        timers.forEach(timer -> timer.cancel(false));
    }

    /** The first reason is the one that is thrown. */
    public void stop(RuntimeException reason) {
        stopReason.compareAndSet(null, reason);
        cancellation.cancel();
    }

    /** Throws only what {@code Weft.run} declares. */
    public R perform() {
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
        return engine.api.translate(thrown);
    }

    public long done() {
        return done.get();
    }

    public long total() {
        return total.get();
    }

    private synchronized void reportProgress(boolean last) {
        List<Long> now = List.of(done(), total());
        try {
            if (options.progressListener != null && !ended && !now.equals(reported)) {
                reported = now;
                options.progressListener.accept(now.get(0), now.get(1));
            }
        } catch (RuntimeException | Error e) {
            Engine.LOG.warn("A progress listener failed", e);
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
