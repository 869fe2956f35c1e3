package dev.weft.runtime;

import java.util.SplittableRandom;

/** The seeds that one script, or one iteration of a loop, hands to the calls that draw. */
public final class RandomStream {
    /** The increment of {@link SplittableRandom}, by which the n-th of its values can be had directly. */
    private static final long GAMMA = 0x9e3779b97f4a7c15L;

    private final SplittableRandom seeds;
    private long drawn;

    public RandomStream(long key) {
        this.seeds = new SplittableRandom(key);
    }

    /** The stream of one iteration, given the key that its loop took from the enclosing stream. */
    public static RandomStream ofIteration(long loopKey, long iteration) {
        return new RandomStream(new SplittableRandom(loopKey + iteration * GAMMA).nextLong());
    }

    /** The stream of a key, once it has handed out so many seeds. */
    public static RandomStream after(long key, long drawn) {
        RandomStream stream = new RandomStream(key + drawn * GAMMA);
        stream.drawn = drawn;
        return stream;
    }

    public long drawn() {
        return drawn;
    }

    public long nextSeed() {
        drawn++;
        return seeds.nextLong();
    }
}
