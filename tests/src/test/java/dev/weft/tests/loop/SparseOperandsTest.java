package dev.weft.tests.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop that multiplies with a nearly empty dense matrix gets a sparse copy of it. */
class SparseOperandsTest {
    private static final String START = """
            times = function(matrix[double] A, matrix[double] x) return (matrix[double] y) {
              if (nrow(A) > 1) { y = A %*% x } else { y = x }
            }
            X = rand(rows = 200, cols = 200, seed = 1)
            G = X * (X < 0.02)
            G[3, 4] = -0.0
            v = rand(rows = 200, cols = 1, seed = 2)
            R = matrix(0, rows = 200, cols = 6)
            """;

    private record Ran(List<String> lines, boolean copied) {}

    private final Engine engine = new Engine(2);

    @AfterEach
    void stop() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "R[, i] = G %*% (v * i)",
                "R[, i] = times(G, v + i)",
                "{ w = v; for (j in 1:i) w = t(G) %*% w; R[, i] = w + (1 / as.scalar(G[3, 4]) < 0) }",
                "{ w = v * i; w[5, 1] = NaN; R[, i] = is.nan(G %*% w) }"
            })
    void parforGivesTheBitsOfForAndNearlyThoseOfTheDenseMatrix(String body) {
        String script = "LOOP (i in 1:6) " + body + "\nprint(sum(replace(target = R, pattern = NaN, replacement = 7)))";
        Ran inOrder = run(script.replace("LOOP", "for"), 1);
        Ran dense = run(script.replace("LOOP", "for"), Forcing.NEVER);

        assertThat(inOrder.copied).isTrue();
        assertThat(run(script.replace("LOOP (i in 1:6", "parfor (i in 1:6, par = 2"), 1))
                .isEqualTo(inOrder);
        assertThat(Double.parseDouble(inOrder.lines.get(0)))
                .isCloseTo(Double.parseDouble(dense.lines.get(0)), withinPercentage(1e-10));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (i in 1:3) v = X %*% v",
                "for (i in 1:3) v = v + rowSums(G) * i",
                "for (i in 1:3) { v = G %*% v; G[i, i] = 1 }",
                "for (i in 1:3) { H = G * i; for (j in 1:3) v = H %*% v }"
            })
    void otherLoopsMakeNoCopy(String loop) {
        assertThat(run(loop + "\nprint(sum(v))", 1).copied).isFalse();
    }

    @Test
    void whatFollowsDoesNotDependOnTheLoop() {
        String after = "\nprint(sum(t(G) %*% G %*% v)); print(sum(G * X)); G[1, 1] = 1; print(sum(G))";
        Ran ran = run("w = v; while (max(w) > 0.01) w = G %*% w" + after, 1);

        assertThat(ran).isEqualTo(new Ran(run(after, 1).lines, true));
    }

    @Test
    void theDenseMatrixStillCountsAgainstTheMemory() {
        String script = """
                G = matrix(0, rows = 1024, cols = 1024)
                G[3, 4] = 1
                R = matrix(0, rows = 1024, cols = 2)
                parfor (i in 1:2, log = DEBUG) R[, i] = G %*% matrix(i, rows = 1024, cols = 1)
                print(sum(R) + sum(G))
                """;
        List<String> log = new ArrayList<>();
        engine.run(script, settings -> settings.memoryBytes(100 << 20).stats(1).log(log::add));

        // Loops may take 70 MB, of which G has 8.
        assertThat(log.toString()).contains("operands made sparse", "in 61 MB");
    }

    private Ran run(String rest, int leastCells) {
        List<String> log = new ArrayList<>();
        Engine.Transcript transcript = new Forcing(Map.of(Threshold.SPARSE_OPERAND, leastCells))
                .during(() ->
                        engine.run(START + rest, settings -> settings.stats(1).log(log::add)));
        assertThat(transcript.error()).isEmpty();
        return new Ran(transcript.lines(), log.toString().contains("operands made sparse"));
    }
}
