package dev.weft.runtime.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request to stop, which running code polls. Cancelling one cancels all that were made from it. */
public final class Cancellation {
    /** Unwinds a computation whose result nobody wants any more. */
    public static final class Cancelled extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Cancelled() {
            super("cancelled", null, false, false);
        }
    }

    /** Once it is closed, its action neither runs nor will run. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final @Nullable Cancellation parent;
    private volatile boolean requested;
    private @Nullable List<Listener> listeners;

    public Cancellation() {
        this(null);
    }

    private Cancellation(@Nullable Cancellation parent) {
        this.parent = parent;
    }

    public Cancellation child() {
        return new Cancellation(this);
    }

    public void cancel() {
        List<Listener> waiting;
        synchronized (this) {
            requested = true;
            waiting = listeners == null ? List.of() : List.copyOf(listeners);
        }
        for (Listener listener : waiting) {
            listener.fire();
        }
    }

    public boolean isCancelled() {
        Cancellation link = this;
        while (link != null && !link.requested) {
            link = link.parent;
        }
        return link != null;
    }

    public void check() {
        if (isCancelled()) {
            throw new Cancelled();
        }
    }

    /** For code that cannot poll. The action runs at most once, on the thread that cancels, and must not block. */
    public Registration onCancel(Runnable action) {
        return listen(new Listener(action));
    }

    /**
     * For as long as a host's code runs: has a cancellation interrupt the calling thread, and makes this the {@link #current} one.
     * The same thread must close the registration, which clears that interrupt again.
     */
    public Registration interruptThisThread() {
        Cancellation enclosing = swapCurrent(this);
        Listener listener = listen(new Listener(Thread.currentThread()::interrupt));
        return () -> {
            listener.close();
            swapCurrent(enclosing);
            if (listener.fired) {
                boolean unused = Thread.interrupted();
            }
            if (enclosing != null && enclosing.isCancelled()) {
                Thread.currentThread().interrupt();
            }
        };
    }

    /** What a loop that the host's code starts on this thread has to follow. */
    public static Cancellation current() {
        return Thread.currentThread() instanceof ComputeThread thread && thread.cancellation != null
                ? thread.cancellation
                : new Cancellation();
    }

    private static @Nullable Cancellation swapCurrent(@Nullable Cancellation next) {
        if (!(Thread.currentThread() instanceof ComputeThread thread)) {
            return null;
        }
        Cancellation last = thread.cancellation;
        thread.cancellation = next;
        return last;
    }

    private Listener listen(Listener listener) {
        for (Cancellation link = this; link != null; link = link.parent) {
            link.add(listener);
        }
        if (isCancelled()) {
            listener.fire();
        }
        return listener;
    }

    private synchronized void add(Listener listener) {
        listeners = listeners != null ? listeners : new ArrayList<>();
        listeners.add(listener);
    }

    private synchronized void remove(Listener listener) {
        requireNonNull(listeners).remove(listener);
    }

    private final class Listener implements Registration {
        private final Runnable action;
        private boolean closed;
        private volatile boolean fired;

        Listener(Runnable action) {
            this.action = action;
        }

        synchronized void fire() {
            if (!closed && !fired) {
                fired = true;
                action.run();
            }
        }

        @Override
        public void close() {
            synchronized (this) {
                closed = true;
            }
            for (Cancellation link = Cancellation.this; link != null; link = link.parent) {
                link.remove(this);
            }
        }
    }
}
