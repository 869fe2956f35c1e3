package dev.weft.runtime;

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

    private final @Nullable Cancellation parent;
    private volatile boolean requested;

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
        requested = true;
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
}
