package dev.weft.testkit;

import java.util.SplittableRandom;

/** How the cost of an iteration varies over a loop, about a given mean. */
public enum CostProfile {
    /** All cost the same. */
    EVEN,
    /** Independent and exponentially distributed. */
    RANDOM,
    /** Growing steadily from nothing to twice the mean, as over the rows of a triangular matrix. */
    RISING,
    /** The reverse of {@link #RISING}. */
    FALLING,
    /** One in a hundred, at random, costs a hundred times as much as the others. */
    SPIKY,
    /** The first tenth cost a hundred times as much as the others. */
    FRONT_LOADED;

    private static final double HEAVY = 100;

    /** The cost as a multiple of the mean, at a position between 0 and 1. */
    double weight(double position, SplittableRandom random) {
        return switch (this) {
            case EVEN -> 1;
            case RANDOM -> -StrictMath.log(1 - random.nextDouble());
            case RISING -> 2 * position;
            case FALLING -> 2 * (1 - position);
            case SPIKY -> heavyBelow(0.01, random.nextDouble());
            case FRONT_LOADED -> heavyBelow(0.1, position);
        };
    }

    private static double heavyBelow(double share, double point) {
        return (point < share ? HEAVY : 1) / (share * HEAVY + 1 - share);
    }
}
