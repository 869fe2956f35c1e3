package dev.weft.cli.progress;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.profile.LoopWatcher;
import dev.weft.runtime.Span;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts what loops have done, and shows it once one has lasted a second. Until then it does nothing else. */
public final class ProgressWatch implements LoopWatcher {
    static final long PATIENCE_NANOS = 1_000_000_000;

    /** One entry to a loop. */
    static final class Loop {
        final Span span;
        final long began;
        final AtomicLong advanced = new AtomicLong();

        /** Null for a {@code parfor}. */
        final @Nullable LongSupplier serialCount;

        volatile long iterations;
        volatile int workers;

        /** When the first worker came, and what an earlier run had done by then. The rate counts from there. */
        volatile long staffedAt;

        volatile long resumed = -1;

        Loop(Span span, long began, @Nullable LongSupplier serialCount) {
            this.span = span;
            this.began = began;
            this.serialCount = serialCount;
        }

        long done() {
            return serialCount != null ? serialCount.getAsLong() : advanced.get();
        }

        void staff(int count, long now) {
            if (resumed < 0) {
                staffedAt = now;
                resumed = advanced.get();
            }
            workers = count;
        }
    }

    private final StatusLine line;
    private final LongSupplier clock;
    private volatile @Nullable Loop parfor;
    private volatile @Nullable Loop serial;
    private @Nullable Thread painter;

    public ProgressWatch(StatusLine line, LongSupplier clock) {
        this.line = line;
        this.clock = clock;
    }

    @Override
    public void began(Span loop) {
        parfor = new Loop(loop, clock.getAsLong(), null);
        startPainter();
    }

    @Override
    public void entered(long iterations) {
        requireNonNull(parfor).iterations = iterations;
    }

    @Override
    public void staffed(int workers) {
        Loop loop = parfor;
        if (loop != null) {
            loop.staff(workers, clock.getAsLong());
        }
    }

    @Override
    public void advanced(long iterations) {
        Loop loop = parfor;
        if (loop != null) {
            loop.advanced.addAndGet(iterations);
        }
    }

    @Override
    public void ended() {
        parfor = null;
    }

    @Override
    public void beganSerial(Span span, long iterations, LongSupplier done) {
        Loop loop = new Loop(span, clock.getAsLong(), done);
        loop.iterations = iterations;
        loop.staff(1, loop.began);
        serial = loop;
        startPainter();
    }

    @Override
    public void endedSerial() {
        serial = null;
    }

    /** What the line should say now; empty if nothing. */
    String text() {
        long now = clock.getAsLong();
        Loop inner = parfor;
        Loop outer = serial;
        if (inner != null && now - inner.began >= PATIENCE_NANOS) {
            return ProgressText.within(outer) + ProgressText.of(inner, now);
        }
        return outer != null && now - outer.began >= PATIENCE_NANOS ? ProgressText.of(outer, now) : "";
    }

    private void startPainter() {
        if (painter == null) {
            painter = new Thread(this::paintUntilInterrupted, "weft-progress");
            painter.setDaemon(true);
            painter.start();
        }
    }

    private void paintUntilInterrupted() {
        LockSupport.parkNanos(PATIENCE_NANOS);
        while (!Thread.currentThread().isInterrupted()) {
            line.show(text());
            LockSupport.parkNanos(REPORT_NANOS);
        }
    }

    /** Called by the thread that ran the script. */
    public void close() {
        line.close();
        if (painter != null) {
            painter.interrupt();
        }
    }
}
