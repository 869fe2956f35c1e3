package dev.weft.tests.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loops whose workers and mergers get in one another's way if anything is shared or starved. */
class ContentionTest {
    @AutoClose
    private static final Engine ONE_THREAD = new Engine(1);

    @AutoClose
    private static final Engine FOUR_THREADS = new Engine(4);

    @Test
    void anInnerLoopsMergerAddsRowsWhileItsWorkersCompute() {
        String script = """
            H = matrix(0, 2, 500); v = t(seq(1, 500))
            parfor (i in 1:2, par=1) {
              parfor (j in 1:6000, par=2, tasksize=20) H[j %% 2 + 1, ] += (v * j + 1) * 2 - v
            }
            print(sum(H) == 2 * (sum(v) * 6000 * 6000 + 2 * 500 * 6000))
            """;

        assertThat(FOUR_THREADS.run(script, settings -> settings).lines()).containsExactly("TRUE");
    }

    /** The first column is so large that its worker pauses to report it, and the one thread goes to the other worker. */
    @Test
    void anIterationThatSpinsDoesNotStarveTheEarlierOneThatEndsIt() {
        String script = """
            R = matrix(0, 100000, 4); at = seq(1, 100000)
            parfor (i in 1:4, par=2, taskpartitioner=STATIC) {
              k = as.scalar(at[i, 1])
              if (i == 3) while (as.scalar(R[1, k - 1]) == 0) {}
              R[, k] = at
            }
            """;

        assertThat(ONE_THREAD.run(script, settings -> settings).error()).contains("dependency");
    }
}
