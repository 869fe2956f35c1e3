package dev.weft.actors;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.Sequencer;
import dev.weft.loop.task.Task;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Coordinator} knows and decides. One thread at a time uses it.
 *
 * <p>Reports that wait for earlier ones take memory; past a bound, only the work that they wait for goes on.
 */
final class Coordination {
    private static final int MERGING_SHARE = 32;

    private final Consumer<Merger.Apply> mergers;
    private final Coordinator.Start start;
    private final Coordinator.Places places;
    private final Coordinator.Outcome outcome;
    private final Sequencer sequencer;
    private final Assignments assignments;
    private final Closing closing;
    private long mergingParts;
    private long mergingBytes;
    private @Nullable Failure failure;
    /** Tasks that start here or later are no longer wanted. */
    private long limit;

    private boolean finished;

    Coordination(
            Coordinator.Start start,
            Assignments.Orders workers,
            Consumer<Merger.Apply> mergers,
            Coordinator.Places places,
            Coordinator.Outcome outcome) {
        this.mergers = mergers;
        this.start = start;
        this.places = places;
        this.outcome = outcome;
        this.sequencer = new Sequencer(start.frontier());
        this.assignments =
                new Assignments(start, workers, places::released, new TaskEventRecorder(start.job(), places));
        this.closing = new Closing(workers, start.job().iterations());
        this.limit = start.job().iterations();
        Ledger ledger = start.job().ledger();
        for (Report done = ledger.finishedAfter(start.frontier());
                done != null;
                done = ledger.finishedAfter(done.until())) {
            sequencer.add(done, this::merge);
        }
    }

    /** Returns whether the loop is still going. */
    boolean handle(Coordinator.Command command) {
        if (command instanceof Coordinator.Stopped stopped) {
            onStopped(stopped.worker(), stopped.report());
        } else if (command instanceof Coordinator.Merged merged) {
            mergingParts--;
            mergingBytes -= merged.bytes();
            // What a merger finds, it finds in order, so all that came before it is done.
            fail(merged.failure(), 0);
        } else if (command instanceof Coordinator.Progressed progressed) {
            if (assignments.isWanted(progressed.worker())) {
                sequencer.add(progressed.report(), this::merge);
            }
        } else if (command instanceof Coordinator.Joined joined) {
            assignments.add(joined.worker());
        } else if (command instanceof Coordinator.Lost lost) {
            onLost(lost);
        } else if (command instanceof Coordinator.Leaving leaving) {
            if (!closing.awaits(leaving.worker())) {
                assignments.retire(leaving.worker());
            }
        } else if (command instanceof Coordinator.Tick tick) {
            assignments.tick(tick.nanos(), runnableLimit());
        } else if (command instanceof Coordinator.Abort abort) {
            fail(Failure.error(sequencer.frontier(), abort.cause()), 0);
        }
        return carryOn();
    }

    private void onStopped(int worker, Report report) {
        if (closing.forget(worker)) {
            fail(report.failure(), limit);
        } else if (assignments.stopped(worker, report)) {
            if (start.job().hasClosingTask()) {
                closing.hasWorked(worker);
            }
            start.job().advanced(report.until() - report.from());
            String place = places.placeOf(worker);
            if (place != null) {
                start.job().ranOn(place, report.until() - report.from());
            }
            sequencer.add(report, this::merge);
            Failure found = report.failure();
            if (found != null) {
                // Earlier iterations go on, since one of them may fail too, and it is the first that is reported.
                fail(found, found.iteration());
            }
        }
    }

    private void onLost(Coordinator.Lost lost) {
        if (closing.forget(lost.worker()) && !start.reruns()) {
            fail(Failure.error(limit, lost.cause()), limit);
        }
        Task broken = assignments.remove(lost.worker());
        if (broken != null) {
            fail(Failure.error(broken.from(), lost.cause()), broken.from());
        }
    }

    private void merge(Report report) {
        for (Part part : report.parts()) {
            mergingParts++;
            mergingBytes += part.bytes();
            mergers.accept(new Merger.Apply(part, report.from()));
        }
    }

    private void fail(@Nullable Failure found, long unwantedFrom) {
        if (found != null) {
            failure = Failure.first(failure, found);
            limit = Math.min(limit, unwantedFrom);
            assignments.cancelFrom(limit);
        }
    }

    /** Gives work to every idle worker that may have some. Returns whether the loop is still going. */
    boolean carryOn() {
        assignments.fill(runnableLimit());
        finished = mergingParts == 0 && !assignments.hasWorkBefore(limit);
        if (finished && failure == null && start.job().hasClosingTask()) {
            finished = !closing.ask(assignments.idleWorkers());
        }
        if (finished) {
            outcome.finished(failure);
        }
        return !finished;
    }

    /** Whether it has neither finished nor failed. */
    boolean isInProgress() {
        return !finished && failure == null;
    }

    /** Ends the loop at once, if it has not ended, without waiting for its tasks. */
    void abandon(RuntimeException cause) {
        if (!finished) {
            finished = true;
            outcome.finished(Failure.error(sequencer.frontier(), cause));
        }
    }

    private long runnableLimit() {
        // Mergers need only a little in hand to stay busy, and more would outlive the young generation.
        if (mergingBytes > start.mostUnmergedBytes() / MERGING_SHARE) {
            return 0;
        }
        return sequencer.waitingBytes() > start.mostUnmergedBytes() ? Math.min(limit, sequencer.frontier() + 1) : limit;
    }
}
