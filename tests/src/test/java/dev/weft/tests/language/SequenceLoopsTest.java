package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop over {@code seq} visits just the values of {@code seq}, in every tier. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SequenceLoopsTest {
    private final Engine engine = new Engine(3);

    @AfterAll
    void stop() {
        engine.close();
    }

    /** Interpreted, and compiled from the first iteration. */
    private Engine.Transcript run(String script) {
        Engine.Transcript interpreted = engine.run(script, settings -> settings.hotIterations(Long.MAX_VALUE));
        assertThat(engine.run(script, settings -> settings.hotIterations(0))).isEqualTo(interpreted);
        return interpreted;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "seq(0, 1, 0.25) | 0.0 0.25 0.5 0.75 1.0",
                "seq(0, 0.3, 0.1) | 0.0 0.1 0.2 0.3",
                "seq(0.5, 3) | 0.5 1.5 2.5",
                "seq(2.5, 0) | 2.5 1.5 0.5",
                "seq(4, 1.5) | 4 3 2",
                "seq(1.0, 5.5, 2.0) | 1 3 5",
                "seq(1, 3 - 1e-12) | 1 2 3",
                "seq(-2, -0.5, 1) | -2 -1",
                "seq(0, -0.5, 1) | ''",
                "seq(1, 0, 0.5) | ''",
                "seq(9007199254740993, 9007199254740995, 2.0) | 9007199254740993 9007199254740995",
                "0.5:2.9 | 0 1 2"
            })
    void visits(String range, String values) {
        for (String loop : List.of("for", "parfor")) {
            Engine.Transcript run = run(loop + " (x in " + range + ") print(x)");

            assertThat(run.error()).isEmpty();
            assertThat(String.join(" ", run.lines())).isEqualTo(values);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.05, 0.95, 0.05", "3, -900, -0.3", "0.5, 2000", "2.0, 3000.5, 1.0", "1, 2000, 1.5"})
    void agreesWithTheColumnInNestedLoopsAndOverRows(String bounds) {
        Engine.Transcript run = run("""
                v = seq(BOUNDS)
                X = rand(rows=3002, cols=4)
                wrong = 0
                for (again in 1:3) {
                  k = 0
                  for (x in seq(BOUNDS)) {
                    k = k + 1
                    if (x != as.scalar(v[k, 1])) wrong = wrong + 1
                  }
                  if (k != nrow(v)) wrong = wrong + 1
                }
                total = 0
                parfor (x in seq(BOUNDS)) total += sum(X[1, ] * 0 + x)
                print(wrong + " " + (abs(total / 4 - sum(v)) < 1e-6))
                """.replace("BOUNDS", bounds));

        assertThat(run).isEqualTo(new Engine.Transcript(List.of("0 TRUE"), ""));
    }

    @Test
    void aStepThatIsWholeAtSomeEntriesGivesIntsThere() {
        Engine.Transcript run = run("""
                for (k in 1:4) {
                  total = 0
                  for (x in seq(0, 2, k / 2)) total = total + x
                  print(total)
                }
                """);

        assertThat(run.lines()).containsExactly("5.0", "3", "1.5", "2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parfor (x in seq(1, 4, 0.5)) R[x, 1] = x",
                "parfor (x in seq(1, 4, as.scalar(R[1, 1]) + 0.5)) R[x, 1] = x",
                "parfor (x in seq(1.5, 4)) R[floor(x + 0.5) %/% 2, 1] = x",
                "parfor (i in 1:2) for (x in seq(i, i + 0.9, 0.5)) R[x + 0.5, 1] = i",
                "parfor (i in seq(1, 3 - 1e-12, 1)) R[ifelse(i == 3, 1, i), 1] = i"
            })
    void iterationsThatMeetInACellAreRefused(String loop) {
        assertThat(run("R = matrix(0, rows=9, cols=1)\n" + loop + "\nprint(sum(R))")
                        .error())
                .contains("output dependency on R");
    }

    @Test
    void iterationsWithCellsOfTheirOwnRun() {
        Engine.Transcript run = run("""
                R = matrix(0, rows=10, cols=1)
                parfor (x in seq(0.1, 1, 0.1)) R[round(10 * x), 1] = x
                print(sum(R == seq(0.1, 1, 0.1)))
                """);

        assertThat(run.lines()).containsExactly("10.0");
    }

    @Test
    void errorsNameTheFraction() {
        assertThat(run("parfor (x in seq(0, 1, 0.25)) if (x == 0.75) stop('no')")
                        .error())
                .contains("x = 0.75");
        assertThat(run("for (x in seq(0, 0 / 0, 0.25)) print(x)").error()).contains("seq cannot go from 0.0 to NaN");
    }
}
