package dev.weft.actors.remote;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection that delivers each message once and in order, over a transport that may lose, delay and repeat
 * frames. It numbers what it sends, keeps a window of it until that is acknowledged, and sends it again if that takes too
 * long. It has no thread and no clock of its own.
 */
public final class Link<T> {
    /**
     * @param message null in a bare acknowledgement
     * @param received how many messages the sender has delivered, which acknowledges them
     */
    public record Frame<T>(long number, @Nullable T message, long received) {}

    private final int window;
    private final long resendNanos;
    private final Consumer<Frame<T>> transmit;
    private final Consumer<T> deliver;
    private final Deque<T> unsent = new ArrayDeque<>();
    private final Deque<T> unacknowledged = new ArrayDeque<>();
    private final Map<Long, T> early = new HashMap<>();
    private long acknowledged;
    private long received;
    private long acknowledgedAtTick = -1;
    private long stalledSince;

    /** @param window how many messages may be on their way */
    public Link(int window, long resendNanos, Consumer<Frame<T>> transmit, Consumer<T> deliver) {
        this.window = window;
        this.resendNanos = resendNanos;
        this.transmit = transmit;
        this.deliver = deliver;
    }

    public void send(T message) {
        unsent.addLast(message);
        fillWindow();
    }

    /** How many messages are not yet known to have arrived. */
    public int pending() {
        return unsent.size() + unacknowledged.size();
    }

    public void receive(Frame<T> frame) {
        for (; acknowledged < frame.received() && !unacknowledged.isEmpty(); acknowledged++) {
            unacknowledged.removeFirst();
        }
        if (frame.message() != null) {
            if (frame.number() >= received && frame.number() < received + window) {
                early.put(frame.number(), frame.message());
            }
            for (T next = early.remove(received); next != null; next = early.remove(received)) {
                received++;
                deliver.accept(next);
            }
            transmit.accept(new Frame<>(0, null, received));
        }
        fillWindow();
    }

    /** To be called regularly while anything is {@link #pending}. */
    public void tick(long nanos) {
        if (unacknowledged.isEmpty() || acknowledged != acknowledgedAtTick) {
            acknowledgedAtTick = unacknowledged.isEmpty() ? -1 : acknowledged;
            stalledSince = nanos;
        } else if (nanos - stalledSince >= resendNanos) {
            stalledSince = nanos;
            long number = acknowledged;
            for (T message : unacknowledged) {
                transmit.accept(new Frame<>(number++, message, received));
            }
        }
    }

    private void fillWindow() {
        while (!unsent.isEmpty() && unacknowledged.size() < window) {
            T message = unsent.removeFirst();
            unacknowledged.addLast(message);
            transmit.accept(new Frame<>(acknowledged + unacknowledged.size() - 1, message, received));
        }
    }
}
