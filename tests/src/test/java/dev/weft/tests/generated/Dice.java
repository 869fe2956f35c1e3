package dev.weft.tests.generated;

import java.util.List;
import java.util.SplittableRandom;

/** The seeded choices from which a program is made. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String of(String... choices) {
        return among(List.of(choices));
    }
}
