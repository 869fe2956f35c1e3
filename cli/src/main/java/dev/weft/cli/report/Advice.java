package dev.weft.cli.report;

import dev.weft.exec.profile.Recording;
import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.WorkerTally;
import dev.weft.loop.task.Schedule;
import dev.weft.runtime.Figures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the figures of a run show, and what to do about it.
 *
 * @param finding a sentence with the figures
 */
record Advice(String finding, String remedy) {
    /** Less time than this is not worth a user's. */
    private static final long WORTHWHILE_NANOS = 100_000_000;

    /** The share of a loop's time from which an overhead is named. */
    private static final double NOTABLE = 0.25;

    private static final double NOTABLE_IDLENESS = 0.15;

    private static final long BRIEF_ENTRY_NANOS = 1_000_000;

    private static final String SLOW_START =
            "Workers take a moment to start, above all in a run's first parallel loop. A longer loop loses no more than this one.";

    static List<Advice> on(Recording.Result run, int threads) {
        List<Advice> advice = new ArrayList<>();
        long outside = run.nanos() - nanosInLoops(run);
        if (outside > run.nanos() / 2 && outside > 5 * WORTHWHILE_NANOS) {
            advice.add(
                    new Advice(
                            Figures.percent(outside, run.nanos()) + " of the run is outside any parfor.",
                            "More workers would not shorten that part. The source below shows which lines take it; a for over independent iterations can become a parfor."));
        }
        for (Recording.Loop loop : run.loops()) {
            advice.addAll(on("The " + LoopSection.name(loop.span()), loop.totals(), threads));
        }
        return advice;
    }

    static long nanosInLoops(Recording.Result run) {
        long nanos = 0;
        for (Recording.Loop loop : run.loops()) {
            nanos += loop.totals().nanos();
        }
        return nanos;
    }

    static List<Advice> on(String loop, LoopProfile.Totals totals, int threads) {
        WorkerTally all = new WorkerTally();
        for (WorkerTally worker : totals.workers()) {
            all.add(worker);
        }
        List<Advice> advice = new ArrayList<>();
        if (all.reruns > 0) {
            advice.add(new Advice(
                    loop + " ran " + Figures.count(all.reruns, "task") + " again after losing a worker.",
                    "The result is the same. See the log of the node whose lane ends early for why it went."));
        }
        if (all.duplicates > 0) {
            advice.add(new Advice(
                    loop + " duplicated " + Figures.count(all.duplicates, "overdue task") + ".",
                    "Either a node is slow or overloaded, or some iterations cost far more than the rest."));
        }
        if (totals.nanos() < WORTHWHILE_NANOS) {
            return advice;
        }
        if (totals.nanos() / totals.entries() < BRIEF_ENTRY_NANOS) {
            advice.add(
                    new Advice(
                            loop + " was entered " + Figures.count(totals.entries(), "time") + ", for "
                                    + Figures.time(totals.nanos() / totals.entries()) + " each.",
                            "That is too little to share well. Make the enclosing loop the parfor if it is independent, or write this one as a matrix operation."));
            return advice;
        }
        addOverheads(advice, loop, totals, all);
        Advice idleness = onIdleness(loop, totals, all, threads);
        if (idleness != null) {
            advice.add(idleness);
        }
        return advice;
    }

    private static void addOverheads(List<Advice> advice, String loop, LoopProfile.Totals totals, WorkerTally all) {
        record Overhead(long nanos, String activity, String remedy) {}
        List<Overhead> overheads = List.of(
                new Overhead(
                        totals.nanos(LoopProfile.Phase.PLANNING),
                        "planning",
                        "With a checkpoint, that includes hashing its inputs. Fewer and longer entries spread the cost."),
                new Overhead(
                        totals.nanos(LoopProfile.Phase.PARTITIONING),
                        "partitioning its inputs",
                        "If they fit in memory, leave datapartitioner out and run the loop locally, where a slice costs nothing."),
                new Overhead(
                        totals.nanos(LoopProfile.Phase.SET_UP),
                        "setting up workers",
                        all.place != null ? "A loop this short is likely to be faster with --mode local." : SLOW_START),
                new Overhead(
                        Math.max(totals.mergingNanos(), totals.nanos(LoopProfile.Phase.MERGE)),
                        "merging",
                        "Each output is merged on one thread. A dense result with subscripts that 'weft check' calls independent is written in place instead; printing less helps too."));
        for (Overhead overhead : overheads) {
            if (overhead.nanos > NOTABLE * totals.nanos() && overhead.nanos > WORTHWHILE_NANOS) {
                String spent = Figures.time(overhead.nanos) + " of " + Figures.time(totals.nanos());
                advice.add(new Advice(loop + " spent " + spent + " " + overhead.activity + ".", overhead.remedy));
            }
        }
    }

    /** The one likeliest cause of workers that wait. */
    private static @Nullable Advice onIdleness(String loop, LoopProfile.Totals totals, WorkerTally all, int threads) {
        int workers = totals.workers().size();
        boolean local = all.place == null;
        if (local && workers > 2 * threads) {
            return new Advice(
                    loop + " has " + workers + " workers for " + Figures.count(threads, "thread") + ".",
                    "They take turns, so most are idle at any time, and each holds memory. Leave par out to get one for each thread.");
        }
        long execution = totals.nanos(LoopProfile.Phase.EXECUTION);
        if (workers == 1 && threads > 1 && local && execution / totals.entries() > 10 * WORTHWHILE_NANOS) {
            return new Advice(
                    loop + " ran on one worker, with " + threads + " threads at hand.",
                    "The line \"workers\" in its plan says why.");
        }
        int running = local ? Math.min(workers, threads) : workers;
        double capacity = (double) running * execution;
        double idle = capacity - all.busyNanos;
        if (idle < NOTABLE_IDLENESS * capacity || idle < running * WORTHWHILE_NANOS / 2.0) {
            return null;
        }
        String finding = loop + " left its workers idle for " + Figures.percent(idle / capacity) + " of their time";
        long perTask = all.busyNanos / Math.max(1, all.tasks);
        if (perTask < Schedule.LEAST_TASK_NANOS && all.tasks > 100L * workers * totals.entries()) {
            return new Advice(
                    finding + ", between " + Figures.count(all.tasks, "task") + " of " + Figures.time(perTask)
                            + " each.",
                    "Handing out a task costs about as much as running it. Raise tasksize, or leave it and taskpartitioner out.");
        }
        if (totals.iterations() < 2L * workers * totals.entries()) {
            return new Advice(
                    finding + ": it has fewer than two iterations for each.",
                    "They cannot be shared evenly. Fold an inner loop into this one, or make that a parfor too.");
        }
        if (workers == running && all.lateNanos > idle / 2) {
            return new Advice(finding + ", mostly before their first tasks.", SLOW_START);
        }
        if (all.longestTaskNanos > NOTABLE * execution / totals.entries()) {
            return new Advice(
                    finding + ": the work is skewed, and its longest task took " + Figures.time(all.longestTaskNanos)
                            + ".",
                    "Leave taskpartitioner and tasksize out, so that long tasks are split. If single iterations are that long, put them first or make their inner loops parfor.");
        }
        return new Advice(
                finding + ", between tasks.",
                "They wait for results to be merged or to travel, or for a core. Larger tasks and smaller results help; so does a machine that runs nothing else.");
    }
}
