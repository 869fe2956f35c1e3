package dev.weft.tests.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.run.RunSettings;
import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop gives the same bits and errors whether or not its iterations run in batches. */
class RowBatchesTest {
    private static final int PROGRAMS = Integer.getInteger("weft.programs", 200);

    private final Engine engine = new Engine(2);

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void generatedLoopsKeepTheirBits() {
        int batched = 0;
        for (long seed = 0; seed < PROGRAMS; seed++) {
            batched += runsInBatches(new RowLoops(7919 * seed).program()) ? 1 : 0;
        }
        assertThat(batched).isGreaterThan(PROGRAMS / 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "R[i, ] = X[i, ] * sin(i + 1)",
                "R[i, 1] = score(X[i, ])",
                "if (i > 1) { R[i, ] = X[i - 1, ] } else { R[i, ] = X[i, ] }",
                "R[i, ] = X[i, ] / (i * 0 * -1)",
                "old = R[i, ]; R[i, ] = X[i, ]; X[i, ] = old",
                "R[i, 2:3] = R[i, 1:2]"
            })
    void takesLoopsOverRows(String body) {
        assertThat(runsInBatches(around(body, ""))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (i > 1) { R[i, ] = R[i - 1, ] + 1 } else { R[i, ] = X[i, ] }",
                "R[i, ] = X[i, ] + R[1, ]",
                "R[i, ] = X[i, ]; X[i, ] = 2 * R[i, ]",
                "if (i > 20) { R[i, ] = X[i, ] }",
                "R[i, ] = X[i, ] * (i * 9007199254740993 - i * 9007199254740992)",
                "R[i, ] = X[i, ] * (bitwShiftL(i, 57) + 1 - bitwShiftL(i, 57))",
                "R[i, ] = X[i, ] + rand(rows = 1, cols = 3)",
                "R[i, ] = X[i, 1:2]",
                "R[i, 1] = X[i, 2] + 1"
            })
    void leavesOtherLoopsAlone(String body) {
        assertThat(runsInBatches(around(body, ""))).isFalse();
    }

    @Test
    void leavesALoopWhoseVariablesAreReadAfterIt() {
        assertThat(runsInBatches(around("x = X[i, ]; R[i, ] = x", "print(sum(x))")))
                .isFalse();
        assertThat(runsInBatches(around("R[i, ] = X[i, ]", "print(i)"))).isFalse();
    }

    @Test
    void theFirstIterationOutOfBoundsFails() {
        assertThat(run(around("R[i, ] = X[i + 5, ]", ""), 1, settings -> settings)
                        .error())
                .contains("row index 41");
    }

    private static String around(String body, String after) {
        return """
                score = function(Matrix[Double] x) return (Double s) {
                  if (sum(x) > 1.5) { s = log(sum(x)) } else { s = 0 }
                }
                X = rand(rows = 40, cols = 3, seed = 1)
                R = X + 1
                for (i in 1:40) { %s }
                %s
                print(toString(cbind(R, X), decimal = 17))
                """.formatted(body, after);
    }

    private Engine.Transcript run(String program, int firstBatched, UnaryOperator<RunSettings.Builder> changes) {
        // A batch ends with a leaf of a reduction's tree, which in so short a parfor is one iteration.
        return new Forcing(Map.of(Threshold.ROW_BATCHES, firstBatched, Threshold.BATCH_ROWS, 1))
                .during(() -> engine.run(program, settings -> changes.apply(settings.hotIterations(firstBatched))));
    }

    private boolean runsInBatches(String program) {
        List<String> log = Collections.synchronizedList(new ArrayList<>());
        Engine.Transcript interpreted = run(program, Forcing.NEVER, settings -> settings);

        assertThat(run(program, 2, settings -> settings.stats(1000).log(log::add)))
                .as("%s", program)
                .isEqualTo(interpreted);
        assertThat(run(program, 1, settings -> settings.par(2)))
                .as("%s", program)
                .isEqualTo(interpreted);
        return String.join("", log).contains("batches of");
    }
}
