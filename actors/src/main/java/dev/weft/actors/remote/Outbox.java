package dev.weft.actors.remote;

import dev.weft.loop.result.Report;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Sends one remote worker's reports in order, beside its work. A task reports each line that it prints, and a message
 * costs far more than a line; so the first leaves at once, and those that follow closely leave together.
 */
final class Outbox {
    private static final long GATHERING_MILLIS = 10;
    /** With more waiting, so does the task. */
    private static final long MOST_BYTES = 1 << 22;

    private record Pending(RemoteWorker.Label label, Report report) {
        boolean endsTask() {
            return label.stopped();
        }

        void add(Report later) {
            report.parts().addAll(later.parts());
        }
    }

    private final Executor threads;
    private final RemoteWorker.Sender sender;
    private final Deque<Pending> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private boolean sending;
    private boolean closed;

    Outbox(Executor threads, RemoteWorker.Sender sender) {
        this.threads = threads;
        this.sender = sender;
    }

    synchronized void add(RemoteWorker.Label label, Report report) {
        while (waitingBytes > MOST_BYTES && !closed && !Thread.currentThread().isInterrupted()) {
            await(0);
        }
        if (closed) {
            return;
        }
        Pending last = waiting.peekLast();
        if (last != null && !last.endsTask() && !label.stopped()) {
            last.add(report);
        } else {
            waiting.add(new Pending(
                    label,
                    new Report(report.from(), report.until(), new ArrayList<>(report.parts()), report.failure())));
        }
        waitingBytes += report.bytes();
        if (!sending) {
            sending = true;
            threads.execute(this::sendAll);
        } else if (isUrgent()) {
            notifyAll();
        }
    }

    private boolean isUrgent() {
        return waitingBytes > MOST_BYTES
                || (!waiting.isEmpty() && waiting.getLast().endsTask());
    }

    private void sendAll() {
        try {
            for (Pending pending = next(false); pending != null; pending = next(!pending.endsTask())) {
                send(pending);
            }
        } catch (IOException knownToTheTransport) {
            // Whatever followed would leave a gap.
            close();
        }
    }

    private synchronized @Nullable Pending next(boolean gathers) {
        if (gathers && !closed && !isUrgent()) {
            await(GATHERING_MILLIS);
        }
        Pending pending = waiting.poll();
        sending = pending != null;
        waitingBytes -= pending == null ? 0 : pending.report.bytes();
        notifyAll();
        return pending;
    }

    private void send(Pending pending) throws IOException {
        try {
            sender.send(pending.label, pending.report);
        } catch (RuntimeException | Error e) {
            // Such as a result that cannot travel.
            sender.send(
                    new RemoteWorker.Label(pending.label.worker(), true, 0), Report.failed(pending.report.from(), e));
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers look again.
    private synchronized void await(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void close() {
        closed = true;
        waiting.clear();
        notifyAll();
    }
}
