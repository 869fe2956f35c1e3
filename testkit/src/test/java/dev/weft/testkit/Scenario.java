package dev.weft.testkit;

import dev.weft.Partitioner;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** A loop and its faults, all drawn from one seed. */
final class Scenario {
    /** The iterations that throw. */
    final NavigableSet<Long> failing = new TreeSet<>();

    final int iterations;
    final boolean sums;
    final boolean repeatable;
    final Simulation simulation;
    /** Whether some worker never dies. */
    final boolean hasSurvivor;

    private final SplittableRandom random;

    Scenario(long seed) {
        random = new SplittableRandom(seed);
        iterations = (int) spread(1, 5000);
        sums = random.nextBoolean();
        repeatable = random.nextInt(6) > 0;
        while (random.nextInt(failing.isEmpty() ? 6 : 2) == 0) {
            failing.add(random.nextLong(iterations));
        }
        int workers = (int) spread(1, 24);
        long meanNanos = spread(10_000, 5_000_000_000L);
        long span = meanNanos * (iterations / workers + 1);
        simulation = Simulation.of(iterations)
                .seed(seed)
                .workers(workers)
                .repeatable(repeatable)
                .cost(pick(CostProfile.values()), Duration.ofNanos(meanNanos))
                .resultBytes(random.nextInt(4) == 0 ? spread(1 << 10, 1 << 26) : 8)
                .mergeCost(Duration.ofNanos(random.nextBoolean() ? 0 : spread(1, meanNanos)));
        if (sums) {
            simulation.sum(this::body);
        } else {
            simulation.map(this::body);
        }
        if (random.nextBoolean()) {
            simulation.partitioner(pick(Partitioner.values()), spread(1, 200));
        }
        disturbNetwork(span);
        hasSurvivor = afflictWorkers(workers, span);
    }

    /** Of such different sizes that any other order of adding them gives other bits. */
    static double value(long iteration) {
        SplittableRandom own = new SplittableRandom(iteration);
        return Math.scalb(own.nextDouble() - 0.5, own.nextInt(40));
    }

    private double body(long iteration) {
        if (failing.contains(iteration)) {
            throw new ArithmeticException("iteration " + iteration);
        }
        return value(iteration);
    }

    private void disturbNetwork(long span) {
        simulation
                .latency(Duration.ofNanos(spread(1000, 50_000_000)))
                .jitter(Duration.ofNanos(spread(1, 500_000_000)))
                .messageLoss(random.nextInt(4) == 0 ? 0 : random.nextDouble(0.4))
                .messageRepeats(random.nextDouble(0.4))
                .detection(Duration.ofNanos(spread(span / 100, 2 * span)));
    }

    private boolean afflictWorkers(int first, long span) {
        int all = first + random.nextInt(4);
        boolean massacre = random.nextInt(12) == 0;
        boolean survivor = false;
        for (int worker = 0; worker < all; worker++) {
            if (worker >= first) {
                simulation.join(upTo(2 * span));
            }
            if (random.nextInt(4) == 0) {
                simulation.slow(worker, (double) spread(2, 1000));
            }
            while (random.nextInt(3) == 0) {
                simulation.freeze(worker, upTo(2 * span), upTo(2 * span));
            }
            if (massacre || random.nextInt(4) == 0) {
                simulation.kill(worker, upTo(2 * span));
            } else {
                survivor = true;
            }
        }
        return survivor;
    }

    private Duration upTo(long nanos) {
        return Duration.ofNanos(random.nextLong(nanos));
    }

    /** Each order of magnitude is equally likely. */
    private long spread(long least, long most) {
        return Math.round(least * StrictMath.pow((double) most / least, random.nextDouble()));
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
