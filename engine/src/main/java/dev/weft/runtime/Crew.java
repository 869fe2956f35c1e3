package dev.weft.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A queue of work with one owning thread, which others of its budget help. Work starts in order and must not throw. */
public final class Crew implements Executor {
    /** Work that a helper does for a crew. */
    record Piece(Crew crew, Runnable work) {}

    private final Share share;
    private final Seats seats;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    /** The owner, while it has nothing to do. */
    private @Nullable Sleeper idleOwner;

    private boolean dismissed;
    private int helpers;

    Crew(Share share) {
        this.share = share;
        this.seats = share.pool;
    }

    @Override
    public void execute(Runnable work) {
        synchronized (seats) {
            queue.addLast(work);
            // An idle owner whose seat is still free takes it back, which saves waking a helper.
            if (idleOwner != null && (seats.hasFree() || share.hurried)) {
                rouseOwner();
            } else {
                offerWork();
            }
        }
    }

    /** As {@link #execute}, for work that gets its turn even if the work that is running never ends. */
    public void executeSoon(Runnable work) {
        synchronized (seats) {
            if (seats.hasFree()) {
                execute(work);
            } else {
                share.urgent.addLast(new Piece(this, work));
                seats.reconsider(share);
            }
        }
    }

    /** Lets the owner go on, once the queue is empty. */
    public void dismiss() {
        synchronized (seats) {
            seats.countLeaving(dismissed ? 0 : helpers);
            dismissed = true;
            rouseOwner();
        }
    }

    /** Called by the owner. */
    public void workUntilDismissed() {
        while (true) {
            Runnable work;
            Sleeper sleeper = null;
            synchronized (seats) {
                work = take();
                if (work == null && dismissed) {
                    return;
                }
                if (work == null) {
                    sleeper = new Sleeper(share);
                    idleOwner = sleeper;
                    seats.release(share);
                }
                offerWork();
            }
            if (work != null) {
                work.run();
            } else {
                requireNonNull(sleeper).awaitSeat();
            }
        }
    }

    /** Called with the seats' monitor held, as a helper takes its seat or gives it back. */
    void countHelpers(int change) {
        helpers += change;
        seats.countLeaving(dismissed ? change : 0);
    }

    private void offerWork() {
        if (!queue.isEmpty() && !share.shortHanded.contains(this)) {
            share.shortHanded.addLast(this);
        }
        seats.reconsider(share);
    }

    private void rouseOwner() {
        Sleeper owner = idleOwner;
        idleOwner = null;
        if (owner != null) {
            owner.queue();
        }
    }

    @Nullable
    Runnable take() {
        Runnable work = queue.pollFirst();
        if (work != null && queue.isEmpty()) {
            share.shortHanded.remove(this);
        }
        return work;
    }
}
