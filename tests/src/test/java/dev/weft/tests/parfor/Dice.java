package dev.weft.tests.parfor;

import java.util.Random;

/** The random choices of a generator. */
record Dice(Random random) {
    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean chance(int oneIn) {
        return below(oneIn) == 0;
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[below(choices.length)];
    }
}
