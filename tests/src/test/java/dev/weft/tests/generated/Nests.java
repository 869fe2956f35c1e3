package dev.weft.tests.generated;

/** Wraps a generated body in one loop, or in two. */
final class Nests {
    private Nests() {}

    /** The body may read {@code j}, and has an {@code i} of its own in each iteration. */
    static String around(String keyword, String range, String body, Dice dice) {
        if (!dice.oneIn(3)) {
            return "j = 1\n%s (i in %s) {\n%s}\n".formatted(keyword, range, body);
        }
        String inner = dice.of("for", keyword, keyword);
        return "%s (j in 1:6) { %s (k in %s) {\ni = 3 * (j - 1) + k\n%s}}\n"
                .formatted(keyword, inner, dice.of("1:3", "3:2", "1:1"), body);
    }
}
