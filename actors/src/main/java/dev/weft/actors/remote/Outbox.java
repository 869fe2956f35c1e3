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

    private record Letter(RemoteWorker.Label label, Report report) {
        boolean endsTask() {
            return label.stopped();
        }

        void add(Report later) {
            report.parts().addAll(later.parts());
        }
    }

    private final Executor threads;
    private final RemoteWorker.Sender sender;
    private final Deque<Letter> waiting = new ArrayDeque<>();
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
        Letter last = waiting.peekLast();
        if (last != null && !last.endsTask() && !label.stopped()) {
            last.add(report);
        } else {
            waiting.add(new Letter(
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
            for (Letter letter = next(false); letter != null; letter = next(!letter.endsTask())) {
                send(letter);
            }
        } catch (IOException knownToTheTransport) {
            // Whatever followed would leave a gap.
            close();
        }
    }

    private synchronized @Nullable Letter next(boolean gathers) {
        if (gathers && !closed && !isUrgent()) {
            await(GATHERING_MILLIS);
        }
        Letter letter = waiting.poll();
        sending = letter != null;
        waitingBytes -= letter == null ? 0 : letter.report.bytes();
        notifyAll();
        return letter;
    }

    private void send(Letter letter) throws IOException {
        try {
            sender.send(letter.label, letter.report);
        } catch (RuntimeException | Error e) {
            // Such as a result that cannot travel.
            sender.send(new RemoteWorker.Label(letter.label.worker(), true, 0), Report.failed(letter.report.from(), e));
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
