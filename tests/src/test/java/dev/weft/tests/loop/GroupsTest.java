package dev.weft.tests.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Loops in lockstep of the kinds that generated programs do not have. */
class GroupsTest {
    private final Engine engine = new Engine(1);
    private final List<String> log = new ArrayList<>();

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    /** Returns the statistics of the run with groups. */
    private String sameAsAlone(String script) {
        Engine.Transcript alone = new Forcing(
                        Map.of(Threshold.LOCKSTEP, Forcing.NEVER, Threshold.LANE_TRIPS, Forcing.NEVER))
                .during(() -> engine.run(script, settings -> settings));
        assertThat(alone.error()).isEmpty();
        assertThat(engine.run(script, settings -> settings.stats(1).log(log::add)))
                .isEqualTo(alone);
        return String.join("\n", log);
    }

    @Test
    void theRangeOfARecurrenceMayReadItsOwnVariable() {
        sameAsAlone("""
                for (i in 1:8) {
                  x = i / 8
                  n = 200 + i
                  for (n in 1:n) x = x + 1
                  print(x)
                }
                """);
    }

    @Test
    void aMatrixOfOneMemberDoesNotSetTheOrderOfAnothersAdditions() {
        sameAsAlone("""
                X = rand(rows = 6000, cols = 100, seed = 1)
                for (i in 1:6) {
                  S = rand(rows = 6000, cols = 380, sparsity = 0.0042 + i * 0.0004)
                  v = rand(rows = 380, cols = 1)
                  w = rand(rows = 100, cols = 1)
                  print(toString(t(X) %*% (S %*% v + X %*% w), decimal = 17))
                }
                """);
    }
}
