package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Standard output in UTF-8: buffered, so that a print costs no system call, yet never late by more than a moment. */
final class ScriptOutput implements AutoCloseable {
    private static final long FLUSH_DELAY_MILLIS = 40;

    /** Nothing more can be printed, so the run should end. */
    static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failed(IOException cause) {
            super(cause.getMessage(), cause, false, false);
        }

        /** Whether the reader has merely seen enough, as {@code head} does. Java tells this only in words. */
        boolean isClosedPipe() {
            return "Broken pipe".equals(getMessage());
        }
    }

    private final OutputStream out;
    private @Nullable Thread flusher;
    private @Nullable IOException failure;

    ScriptOutput(OutputStream out) {
        this.out = new BufferedOutputStream(out, 1 << 16);
    }

    synchronized void println(String line) {
        throwIfFailed();
        try {
            out.write(line.getBytes(UTF_8));
            out.write('\n');
        } catch (IOException e) {
            failure = e;
        }
        if (flusher == null) {
            flusher = new Thread(this::flushUntilInterrupted, "weft-output");
            flusher.setDaemon(true);
            flusher.start();
        }
    }

    /** A failure is kept for the next print or for {@link #close}. */
    synchronized void flush() {
        try {
            if (failure == null) {
                out.flush();
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    @Override
    public synchronized void close() {
        if (flusher != null) {
            flusher.interrupt();
        }
        flush();
        throwIfFailed();
    }

    private void throwIfFailed() {
        if (failure != null) {
            throw new Failed(failure);
        }
    }

    private void flushUntilInterrupted() {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FLUSH_DELAY_MILLIS));
            flush();
        }
    }
}
