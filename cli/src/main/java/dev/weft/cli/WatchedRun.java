package dev.weft.cli;

import dev.weft.cli.progress.ProgressWatch;
import dev.weft.cli.progress.StatusLine;
import dev.weft.exec.run.RunSettings;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What surrounds one run of a script: its progress line, its report, and the way to interrupt it. */
final class WatchedRun {
    /** How long an operation that cannot be broken off, such as {@code det}, may hold up an interruption. */
    private static final long GRACE_MILLIS = 3000;

    private static final long ABANDON_MILLIS = 1000;

    private final @Nullable Consumer<@Nullable String> report;
    private final String howToResume;
    private final @Nullable StatusLine line;
    private final Consumer<String> log;
    private final Cancellation cancellation = new Cancellation();
    private final Cancellation abandonment = new Cancellation();
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean concluded;

    /**
     * @param line null for no progress
     * @param report writes the page, given why the run failed or else null
     */
    WatchedRun(
            @Nullable StatusLine line,
            @Nullable Consumer<@Nullable String> report,
            String howToResume,
            Consumer<String> log) {
        this.line = line;
        this.report = report;
        this.howToResume = howToResume;
        this.log = log;
    }

    /** Returns false if the run was interrupted. */
    boolean perform(RunSettings.Builder settings, Runnable run) {
        ProgressWatch progress = line == null ? null : new ProgressWatch(line, System::nanoTime);
        settings.cancellation(cancellation).abandonment(abandonment).watcher(progress);

        try {
            try {
                run.run();
            } finally {
                if (progress != null) {
                    progress.close();
                }
            }
        } catch (RuntimeException | Error e) {
            // After a signal, whatever is thrown may be no more than its effect.
            if (cancellation.isCancelled()) {
                concludeInterrupted();
                return false;
            }
            concludeAfter(e instanceof ScriptError error ? error.render() : "error: " + e);
            throw e;
        }
        conclude(null);
        return true;
    }

    /** Stops the run, and returns once it has cleaned up or has had its time for that. */
    void interrupt() {
        if (ended.getCount() == 0) {
            return;
        }
        // On a thread of its own, since a stream that nobody reads would block it for ever.
        Thread stopper = ThreadBudget.newThread(this::stop);
        stopper.start();
        try {
            stopper.join(GRACE_MILLIS + ABANDON_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop() {
        if (line != null) {
            line.keep();
        }
        cancellation.cancel();
        try {
            if (!ended.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                abandonment.cancel();
                concludeInterrupted();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void concludeInterrupted() {
        if (!concluded) {
            String message = new ScriptError("interrupted", howToResume).render();
            log.accept(message.stripTrailing());
            concludeAfter(message);
        }
    }

    /** A report that cannot be written must not hide why the run failed. */
    private void concludeAfter(String failure) {
        try {
            conclude(failure);
        } catch (ScriptError e) {
            log.accept(e.render().stripTrailing());
        }
    }

    private synchronized void conclude(@Nullable String failure) {
        try {
            if (!concluded && report != null) {
                report.accept(failure);
            }
        } finally {
            concluded = true;
            ended.countDown();
        }
    }
}
