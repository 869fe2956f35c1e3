package dev.weft.runtime.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A queue of work with one owning thread, which others of its budget help. Work starts in order and must not throw. */
public final class SharedWorkQueue implements Executor {
    /** Work that a helper does for a queue. */
    record Piece(SharedWorkQueue queue, Runnable work) {}

    private final Share share;
    private final ComputePermits permits;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    /** The owner, while it has nothing to do. */
    private @Nullable PermitWaiter idleOwner;

    private boolean finished;
    private int helpers;

    SharedWorkQueue(Share share) {
        this.share = share;
        this.permits = share.permits;
    }

    @Override
    public void execute(Runnable work) {
        synchronized (permits) {
            queue.addLast(work);
            // An idle owner whose permit is still free takes it back, which saves waking a helper.
            if (idleOwner != null && (permits.hasFree() || share.hurried)) {
                wakeOwner();
            } else {
                offerWork();
            }
        }
    }

    /** As {@link #execute}, for work that gets its turn even if the work that is running never ends. */
    public void executeSoon(Runnable work) {
        synchronized (permits) {
            if (permits.hasFree()) {
                execute(work);
            } else {
                share.urgent.addLast(new Piece(this, work));
                permits.reconsider(share);
            }
        }
    }

    /** Lets the owner go on, once the queue is empty. */
    public void finish() {
        synchronized (permits) {
            permits.countLeaving(finished ? 0 : helpers);
            finished = true;
            wakeOwner();
        }
    }

    /** Called by the owner. */
    public void workUntilFinished() {
        while (true) {
            Runnable work;
            PermitWaiter waiter = null;
            synchronized (permits) {
                work = take();
                if (work == null && finished) {
                    return;
                }
                if (work == null) {
                    waiter = new PermitWaiter(share);
                    idleOwner = waiter;
                    permits.release(share);
                }
                offerWork();
            }
            if (work != null) {
                work.run();
            } else {
                requireNonNull(waiter).awaitPermit();
            }
        }
    }

    /** Called with the permits' monitor held, as a helper takes its permit or gives it back. */
    void countHelpers(int change) {
        helpers += change;
        permits.countLeaving(finished ? change : 0);
    }

    private void offerWork() {
        if (!queue.isEmpty() && !share.wantingHelp.contains(this)) {
            share.wantingHelp.addLast(this);
        }
        permits.reconsider(share);
    }

    private void wakeOwner() {
        PermitWaiter owner = idleOwner;
        idleOwner = null;
        if (owner != null) {
            owner.queue();
        }
    }

    @Nullable
    Runnable take() {
        Runnable work = queue.pollFirst();
        if (work != null && queue.isEmpty()) {
            share.wantingHelp.remove(this);
        }
        return work;
    }
}
