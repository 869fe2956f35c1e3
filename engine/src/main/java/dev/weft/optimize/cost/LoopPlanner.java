package dev.weft.optimize.cost;

import dev.weft.analysis.Effects;
import dev.weft.data.Value;
import dev.weft.loop.task.LoopValues;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.program.ParforOptions;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.Figures;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Chooses, at each entry to a {@code parfor}, the parameters that the script left open. What is given always binds. */
public final class LoopPlanner {
    /** More would only cost memory: no machine runs as many at once. */
    private static final int MOST_WORKERS = 4096;

    /** Reports wait in memory for those of earlier iterations, so bulky ones need tasks that stay close together. */
    private static final long MOST_BULK_ITERATIONS = 1 << 14;

    /** Estimates know nothing of fusion, which has made loops this many times faster. */
    private static final int MOST_OVERESTIMATE = 5;

    /** What the script or the command line asked for; 0 means not given. */
    public record Given(long par, long taskSize) {}

    /**
     * How things stand at one entry.
     *
     * @param memoryBytes what the loop's workers may allocate in all
     * @param callerOnly whether the loop uses state that only the calling thread may touch
     * @param reportsInBulk whether what workers report grows with their iterations
     * @param measuredNanos an iteration's time at the last entry, or negative
     */
    public record Situation(
            long iterations,
            int threads,
            long memoryBytes,
            boolean callerOnly,
            boolean reportsInBulk,
            double measuredNanos) {}

    /**
     * What has been settled before the schedule.
     *
     * @param inputs a note on each that comes from a file
     * @param results likewise
     */
    public record Arrangement(Placement placement, List<String> inputs, List<String> results) {}

    private final Statement.Parfor loop;
    private final LoopEstimate estimate;

    /** @param inputs the variables that the body may read from outside */
    public LoopPlanner(Program program, Effects effects, Statement.Parfor loop, List<String> inputs) {
        this.loop = loop;
        this.estimate = new LoopEstimate(program, effects, loop, inputs);
    }

    /** What {@link Placement} needs to know of one entry. Memory that is only guessed counts for nothing. */
    public Placement.Work work(
            Given given,
            int threads,
            long memoryBytes,
            double measuredNanos,
            LoopValues range,
            IntFunction<@Nullable Value> values) {
        PlanTree tree = estimate.at(range, values, memoryBytes);
        return new Placement.Work(
                (measuredNanos >= 0 ? measuredNanos : tree.nanos()) * (double) range.count() / 1e9,
                given.par() > 0 ? Math.min(given.par(), range.count()) : range.count(),
                tree.guessed() ? 1 : Math.max(1, tree.bytes()),
                threads,
                memoryBytes);
    }

    /** The estimate of an iteration's time, which is infinite if it would be a guess. */
    public double nanosPerIteration(LoopValues range, IntFunction<@Nullable Value> values, long memoryBytes) {
        PlanTree tree = estimate.at(range, values, memoryBytes);
        return tree.guessed() ? Double.POSITIVE_INFINITY : tree.nanos();
    }

    /** Plans one entry, given the values of the inputs by position. */
    public LoopPlan plan(
            Given given,
            Situation situation,
            Arrangement arrangement,
            LoopValues range,
            IntFunction<@Nullable Value> values) {
        PlanTree tree = estimate.at(range, values, situation.memoryBytes());
        Choices choices = new Choices(loop.options(), given, situation, tree, estimate.group);
        return new LoopPlan(
                choices.schedule,
                situation.memoryBytes() / choices.schedule.workers(),
                () -> choices.describe(arrangement));
    }

    private static final class Choices {
        private final ParforOptions options;
        private final Given given;
        private final Situation situation;
        private final PlanTree tree;
        private final GroupEstimate group;
        private final boolean chooses;

        /** An iteration's time, as far as the optimiser's level lets it count, or negative. */
        private final double nanos;

        /** The time of all iterations together, whatever the optimiser's level, or negative. */
        private final double expectedNanos;

        private String workersReason = "";
        private String tasksReason = "";
        private String handOffReason = "";
        final Schedule schedule;

        Choices(ParforOptions options, Given given, Situation situation, PlanTree tree, GroupEstimate group) {
            this.group = group;
            this.options = options;
            this.given = given;
            this.situation = situation;
            this.tree = tree;
            this.chooses = options.optimizer() != ParforOptions.Optimizer.NONE;
            boolean estimates = options.optimizer() == ParforOptions.Optimizer.HEURISTIC && !tree.guessed();
            this.nanos = situation.measuredNanos() >= 0 ? situation.measuredNanos() : estimates ? tree.nanos() : -1;
            this.expectedNanos = situation.iterations()
                    * (situation.measuredNanos() >= 0 ? situation.measuredNanos() : tree.guessed() ? -1 : tree.nanos());
            int workers = workers();
            this.schedule = tasks(workers, handOff(workers));
        }

        private int workers() {
            long workers = given.par() > 0 ? Math.min(given.par(), MOST_WORKERS) : situation.threads();
            workersReason = given.par() > 0 ? "par is given" : "one for each thread";
            if (given.par() == 0 && chooses && workers * tree.bytes() > situation.memoryBytes()) {
                workers = Math.max(1, (long) (situation.memoryBytes() / tree.bytes()));
                workersReason = "no more fit in memory";
            }
            double paidFor = nanos * situation.iterations() / Schedule.HAND_OFF_NANOS;
            if (given.par() == 0
                    && options.optimizer() == ParforOptions.Optimizer.HEURISTIC
                    && nanos >= 0
                    && workers > Math.max(2, paidFor)) {
                workers = (long) Math.max(2, paidFor);
                workersReason = "the work pays for no more";
            }
            if (workers > situation.iterations()) {
                workers = situation.iterations();
                workersReason = "one for each iteration";
            }
            if (situation.callerOnly()) {
                workers = 1;
                workersReason =
                        "a variable changes its kind, or it shares one, a check or a group with the enclosing iteration";
            }
            return (int) workers;
        }

        private Schedule.HandOff handOff(int workers) {
            if (workers == 1) {
                handOffReason = "on the calling thread";
                return Schedule.HandOff.NEVER;
            }
            if (given.par() > 0 || given.taskSize() > 0 || options.taskPartitioner() != null) {
                handOffReason = "shared, as the parameters ask";
                return Schedule.HandOff.ALWAYS;
            }
            // The first entries run cold, so a far lower estimate outweighs what was measured.
            boolean tiny = !tree.guessed() && tree.nanos() * situation.iterations() < Schedule.HAND_OFF_NANOS / 10;
            if (tiny || (expectedNanos >= 0 && expectedNanos < Schedule.HAND_OFF_NANOS)) {
                handOffReason = "on the calling thread, as it looks cheaper than a hand-off; shared if it is not";
                return Schedule.HandOff.IF_SLOW;
            }
            handOffReason = "shared, as soon as a thread is free";
            return Schedule.HandOff.IF_ROOM;
        }

        private Schedule tasks(int workers, Schedule.HandOff handOff) {
            TaskPartitioner partitioner = TaskPartitioner.FACTORING;
            long size = Math.max(1, given.taskSize());
            tasksReason = "the default, which evens out iterations of unequal cost";
            if (options.taskPartitioner() != null) {
                partitioner = options.taskPartitioner();
                tasksReason = "taskpartitioner is given";
            } else if (given.taskSize() > 0) {
                partitioner = TaskPartitioner.FIXED;
                tasksReason = "tasksize is given";
            } else if (chooses && situation.reportsInBulk()) {
                partitioner = TaskPartitioner.FACTORING_CMAX;
                size = Math.min(MOST_BULK_ITERATIONS, situation.iterations() / (16L * workers) + 1);
                tasksReason = "short tasks keep few patches waiting for their turn";
            } else if (chooses && nanos >= 0 && nanos < Schedule.LEAST_TASK_NANOS / 2.0) {
                partitioner = TaskPartitioner.FACTORING_CMIN;
                size = Schedule.leastTaskSize(nanos, situation.iterations(), workers);
                tasksReason = "a shorter task would not repay handing it out";
            }
            boolean rebalances = chooses && options.taskPartitioner() == null && given.taskSize() == 0;
            double leastNanos = situation.measuredNanos() >= 0 ? expectedNanos : expectedNanos / MOST_OVERESTIMATE;
            boolean isLong = leastNanos / Math.min(workers, situation.threads()) >= Schedule.LONG_NANOS;
            return new Schedule(
                    workers,
                    partitioner,
                    size,
                    handOff,
                    rebalances,
                    given.par() > 0,
                    isLong,
                    rebalances ? group.width() : 1);
        }

        String describe(Arrangement arrangement) {
            boolean here = arrangement.placement().mode() == ParforOptions.Mode.LOCAL;
            boolean sized = schedule.partitioner() == TaskPartitioner.FIXED
                    || schedule.partitioner().name().startsWith("FACTORING_");
            String threads = schedule.workers() >= situation.threads()
                    ? "the workers take all " + situation.threads()
                            + "; inner loops and kernels get those that fall idle"
                    : (situation.threads() - schedule.workers()) + " of " + situation.threads()
                            + " are left for inner loops and kernels";
            return String.join(
                    "\n  ",
                    "plan of the parfor at " + tree.span() + ", opt=" + options.optimizer(),
                    "mode: " + arrangement.placement().describe(),
                    here
                            ? "workers: " + schedule.workers() + " (" + workersReason + "), in "
                                    + Figures.megabytes(situation.memoryBytes()) + "\n  runs: " + handOffReason
                                    + "\n  threads: " + threads
                            : "workers: "
                                    + (schedule.workersGiven()
                                            ? schedule.workers() + " (par is given)"
                                            : "one for each of the backend's cores"),
                    "tasks: " + schedule.partitioner() + (sized ? " " + schedule.taskSize() : "") + " (" + tasksReason
                            + ")",
                    "lockstep: "
                            + (group.width() > 1
                                    ? "groups of up to " + Math.min(group.width(), situation.iterations())
                                            + " iterations of a task"
                                    : "none (" + group.reason() + ")"),
                    "data: "
                            + (!arrangement.inputs().isEmpty()
                                    ? String.join("; ", arrangement.inputs())
                                    : here ? "shared in memory, where a slice is a view" : "sent from memory"),
                    "merge: "
                            + (!arrangement.results().isEmpty()
                                    ? String.join("; ", arrangement.results())
                                    : situation.reportsInBulk()
                                            ? "patches, applied in memory in iteration order"
                                            : "in place, and on the reduction tree"),
                    "estimates:\n" + tree.describe("    "));
        }
    }
}
