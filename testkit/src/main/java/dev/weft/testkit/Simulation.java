package dev.weft.testkit;

import static java.util.Objects.requireNonNull;

import dev.weft.Partitioner;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Describes a loop and the workers that share it, and runs it in virtual time.
 *
 * <pre>{@code
 * SimulationResult result = Simulation.of(100_000)
 *         .cost(CostProfile.RANDOM, Duration.ofMillis(10))
 *         .workers(16)
 *         .kill(3, Duration.ofSeconds(20))
 *         .run();
 * }</pre>
 *
 * <p>The same description always gives the same result. It may be changed and run again, by one thread at a time. A value
 * out of range is refused with an {@link IllegalArgumentException}; no duration may be negative or above a year.
 */
public final class Simulation {
    /** A simulation takes memory for each iteration. */
    public static final int MOST_ITERATIONS = 10_000_000;

    /** Including those that join. */
    public static final int MOST_WORKERS = 10_000;

    private static final Duration LONGEST = Duration.ofDays(365);
    private static final double HIGHEST_CHANCE = 0.9;
    private static final double MOST_SLOWDOWN = 1e6;

    private interface Costs {
        long nanos(int iteration, SplittableRandom random);
    }

    private record Fault(int worker, Consumer<SimulatedMachine> affliction) {}

    private final int iterations;
    private final List<Long> joins = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private Costs costs = (iteration, random) -> 1_000_000;
    private int workers = 8;
    private @Nullable Partitioner partitioner;
    private long taskSize = 1;
    private @Nullable LongToDoubleFunction body;
    private boolean sums;
    private boolean repeatable = true;
    private long resultBytes = Double.BYTES;
    private long mergeNanos;
    private long latencyNanos = 100_000;
    private long jitterNanos;
    private double loss;
    private double repeats;
    private long detectionNanos = 5_000_000_000L;
    private long seed;

    private Simulation(int iterations) {
        this.iterations = iterations;
    }

    /** A loop over the iterations from 0 up to this number, which is from 1 to {@link #MOST_ITERATIONS}. */
    public static Simulation of(long iterations) {
        return new Simulation((int) within("the number of iterations", iterations, 1, MOST_ITERATIONS));
    }

    /** What each iteration takes on a healthy worker. It is asked once for each, in order. The default is 1 ms. */
    public Simulation cost(LongFunction<Duration> cost) {
        requireNonNull(cost);
        costs = (iteration, random) -> nanos("a cost", cost.apply(iteration));
        return this;
    }

    /** Costs of a named shape. Random ones follow from the seed. */
    public Simulation cost(CostProfile profile, Duration mean) {
        requireNonNull(profile);
        long meanNanos = nanos("the mean cost", mean);
        costs = (iteration, random) -> Math.round(meanNanos * profile.weight((iteration + 0.5) / iterations, random));
        return this;
    }

    /** How many workers there are at the start, numbered from 0. The default is 8. */
    public Simulation workers(int count) {
        workers = (int) within("the number of workers", count, 1, MOST_WORKERS);
        return this;
    }

    /**
     * Has tasks be exactly as this partitioner cuts them, with a task size of 1. The default is factoring with
     * rebalancing: workers that run out of work share what is left of the others' tasks.
     */
    public Simulation partitioner(Partitioner partitioner) {
        return partitioner(partitioner, 1);
    }

    /** As {@link #partitioner(Partitioner)}, for those that have a task size. */
    public Simulation partitioner(Partitioner partitioner, long taskSize) {
        this.taskSize = within("the task size", taskSize, 1, MOST_ITERATIONS);
        this.partitioner = requireNonNull(partitioner);
        return this;
    }

    /**
     * Computes a value for each iteration. The body may be called several times for one iteration, even if the loop is not
     * {@link #repeatable}, and must do the same each time. If it throws, the loop fails.
     */
    public Simulation map(LongToDoubleFunction body) {
        this.body = requireNonNull(body);
        sums = false;
        return this;
    }

    /**
     * As {@link #map}, and adds the values up on Weft's reduction tree. That has at most 1,024 leaves and no task cuts
     * through one, so tasks are coarser, and workers beyond the number of leaves stay idle.
     */
    public Simulation sum(LongToDoubleFunction body) {
        map(body);
        sums = true;
        return this;
    }

    /** Whether a task may run again, as by default. If not, none is duplicated, and losing one fails the loop. */
    public Simulation repeatable(boolean repeatable) {
        this.repeatable = repeatable;
        return this;
    }

    /** The size of one iteration's result, 8 by default. Work is held back while 64 MB wait for earlier results. */
    public Simulation resultBytes(long bytes) {
        resultBytes = within("the size of a result", bytes, 0, Integer.MAX_VALUE);
        return this;
    }

    /** What a merger takes for the results of one task. The default is nothing. */
    public Simulation mergeCost(Duration cost) {
        mergeNanos = nanos("the merge cost", cost);
        return this;
    }

    /** The least time that a message takes between the coordinator and a worker. The default is 100 microseconds. */
    public Simulation latency(Duration latency) {
        latencyNanos = nanos("the latency", latency);
        return this;
    }

    /** Delays each message by a random time up to this much more, which also reorders them. */
    public Simulation jitter(Duration most) {
        jitterNanos = nanos("the jitter", most);
        return this;
    }

    /** The chance, up to 0.9, that the network loses a message. */
    public Simulation messageLoss(double chance) {
        loss = chance("the chance of losing a message", chance);
        return this;
    }

    /** The chance, up to 0.9, that the network delivers a message twice. */
    public Simulation messageRepeats(double chance) {
        repeats = chance("the chance of repeating a message", chance);
        return this;
    }

    /** How long a worker is silent before it is declared lost. The default is 5 seconds. */
    public Simulation detection(Duration delay) {
        detectionNanos = nanos("the detection delay", delay);
        return this;
    }

    /** Has a worker take so many times as long, from 1 to a million, for every iteration. */
    public Simulation slow(int worker, double factor) {
        if (!(factor >= 1 && factor <= MOST_SLOWDOWN)) {
            throw new IllegalArgumentException("a slowdown must be from 1 to 1000000, not " + factor);
        }
        faults.add(new Fault(worker, machine -> machine.slowDown(factor)));
        return this;
    }

    /** Stops a worker for a while. Past the {@link #detection} delay it is declared lost, and rejoins when it thaws. */
    public Simulation freeze(int worker, Duration at, Duration length) {
        long from = nanos("the time of a freeze", at);
        long until = from + nanos("the length of a freeze", length);
        faults.add(new Fault(worker, machine -> machine.freeze(from, until)));
        return this;
    }

    /** Stops a worker for good. If none is left and none will join, the loop fails. */
    public Simulation kill(int worker, Duration at) {
        long time = nanos("the time of a death", at);
        faults.add(new Fault(worker, machine -> machine.kill(time)));
        return this;
    }

    /** Adds a worker at this time. Such workers are numbered after the first ones, in the order of these calls. */
    public Simulation join(Duration at) {
        joins.add(nanos("the time of a join", at));
        return this;
    }

    /** Decides random costs and all that the network does. The default is 0. */
    public Simulation seed(long seed) {
        this.seed = seed;
        return this;
    }

    /**
     * Runs the loop on the calling thread. A loop that fails has a result too.
     *
     * @throws IllegalArgumentException if a fault names no worker, or the loop would take over 100 years
     */
    public SimulationResult run() {
        return run(UnaryOperator.identity());
    }

    /** Lets a test plant a fault in the backlog. */
    SimulationResult run(UnaryOperator<Backlog> tampering) {
        List<SimulatedMachine> machines = machines();
        SplittableRandom random = new SplittableRandom(seed);
        Network.Conditions conditions =
                new Network.Conditions(latencyNanos, jitterNanos, loss, repeats, detectionNanos);
        long[] costNanos = new long[iterations];
        for (int iteration = 0; iteration < iterations; iteration++) {
            costNanos[iteration] = costs.nanos(iteration, random);
        }
        Tally tally = new Tally(iterations, body != null);
        SimulatedLoop loop = new SimulatedLoop(costNanos, body, sums, resultBytes, mergeNanos, repeatable, tally);
        Schedule schedule = new Schedule(
                workers,
                partitioner == null ? TaskPartitioner.FACTORING : TaskPartitioner.valueOf(partitioner.name()),
                taskSize,
                Schedule.HandOff.ALWAYS,
                partitioner == null);
        Backlog backlog = Backlog.of(new TaskSource(schedule, new Task(0, iterations), loop.grain()));
        return new Simulator(loop, schedule, tampering.apply(backlog), machines, conditions, random).run();
    }

    private List<SimulatedMachine> machines() {
        within("the number of workers, with those that join,", (long) workers + joins.size(), 1, MOST_WORKERS);
        List<SimulatedMachine> machines = new ArrayList<>();
        for (int index = 0; index < workers + joins.size(); index++) {
            machines.add(new SimulatedMachine(index, index < workers ? 0 : joins.get(index - workers)));
        }
        for (Fault fault : faults) {
            within("the worker of a fault", fault.worker(), 0, machines.size() - 1);
            fault.affliction().accept(machines.get(fault.worker()));
        }
        return machines;
    }

    private static long within(String what, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most + ", not " + value);
        }
        return value;
    }

    private static long nanos(String what, Duration duration) {
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(what + " must be from 0 to 365 days");
        }
        return duration.toNanos();
    }

    private static double chance(String what, double chance) {
        if (!(chance >= 0 && chance <= HIGHEST_CHANCE)) {
            throw new IllegalArgumentException(what + " must be from 0 to " + HIGHEST_CHANCE + ", not " + chance);
        }
        return chance;
    }
}
