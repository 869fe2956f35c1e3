package dev.weft.tests.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedChainsTest {
    private static final String SCRIPT = """
            Y = rand(rows = 90, cols = 70, seed = 1)
            R = matrix(0, 4, 1)
            parfor (i in 1:4) {
              X = Y
              for (step in 1:100) {
                power = 2 + (step %% 25 == 0)
                X[2:89, 2:69] = X[2:89, 2:69] / 2 + (Y[1:88, 1:68] - i / step) ^ power
                X = max(X - exp(-X), Y[i, ])
              }
              R[i, 1] = sum(X * (X > Y))
            }
            print(toString(R, decimal = 15))
            """;

    /** The loops take over at once, or are timed against the steps on a strip that is then updated in place. */
    @ParameterizedTest
    @ValueSource(ints = {1, 1 << 10})
    void aChangeToGeneratedLoopsOrOfAnExponentChangesNoResult(int from) {
        try (Engine engine = new Engine(2)) {
            Engine.Transcript plain = new Forcing(Map.of(Threshold.GENERATED_LOOPS, Forcing.NEVER))
                    .during(() -> engine.run(SCRIPT, settings -> settings));
            Forcing forcing = new Forcing(Map.of(Threshold.GENERATED_LOOPS, from));

            assertThat(forcing.during(() -> engine.run(SCRIPT, settings -> settings)))
                    .isEqualTo(plain);
            assertThat(plain.error()).isEmpty();
            assertThat(forcing.reached()).contains(Threshold.GENERATED_LOOPS);
        }
    }
}
