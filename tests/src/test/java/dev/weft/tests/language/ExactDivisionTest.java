package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactDivisionTest {
    @ParameterizedTest
    @CsvSource({
        "2^60, 7, 1, 164703072086692425",
        "-2^60, 7, -1, -164703072086692425",
        "2^64, 10, 6, 1844674407370955161",
        "2^100, -3.0, 1, -422550200076076467165567735125",
        "2^54 + 4, 2^53 + 4, 9007199254740992, 1",
        "3 * 2^53 + 12, 5, 3, 5404319552844597",
        "1, 0.1, 0, 10"
    })
    void inCellsAndScalars(String a, String b, double remainder, double quotient) {
        String script = "A = matrix(" + a + ", rows=30, cols=1)\nb = " + b + "\n"
                + "for (i in 1:2) { a = as.scalar(A[i, 1]); r = a %% b; q = a %/% b }\n"
                + "print(r); print(q); print(max(A %% b)); print(max(A %/% b))";
        assertPrints(script, List.of("" + remainder, "" + quotient, "" + remainder, "" + quotient));
    }

    @Test
    void aLargeIntBesideADoubleIsNotRoundedFirst() {
        assertPrints("""
                for (i in 1:2) {
                  a = 9007199254740991 + i
                  r = a %% 2^32
                  tagged = ifelse(i > 0, a, 0.5) %% ifelse(i > 0, 10.0, 3)
                  q = a %/% 3.0
                }
                print(r); print(tagged); print(as.integer(q))
                """, List.of("1.0", "3.0", "3002399751580331"));
    }

    /** Interpreted, and compiled from the first iteration. */
    private static void assertPrints(String script, List<String> lines) {
        try (Engine engine = new Engine(1)) {
            for (long hot : new long[] {Long.MAX_VALUE, 0}) {
                assertThat(engine.run(script, settings -> settings.hotIterations(hot)))
                        .isEqualTo(new Engine.Transcript(lines, ""));
            }
        }
    }
}
