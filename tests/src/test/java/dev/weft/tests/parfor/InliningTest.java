package dev.weft.tests.parfor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An entry that is inlined, in whole or in part, gives the prints, the bits and the message of a job. */
class InliningTest {
    private static final int LOOPS = Integer.getInteger("weft.loops", 60);

    private final Engine engine = new Engine(2);
    private final Set<Threshold> reached = EnumSet.noneOf(Threshold.class);

    @AfterEach
    void stop() {
        engine.close();
    }

    @Test
    void generatedLoops() {
        for (int seed = 0; seed < LOOPS; seed++) {
            String text = LoopGenerator.generate(new Random(seed)).text();
            check(text.replaceAll(", par = .*taskpartitioner = \\w+", ""), seed % 3, 1 + seed % 5);
        }
        assertThat(reached).contains(Threshold.INLINED_ITERATIONS);
    }

    /** The loop around each is compiled, and only its later entries fail, if any does. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "parfor (i in k:(k + 3)) R[i, 1] = R[i + h, 1] + i",
                "parfor (i in k:(k + 3)) R[i, 1] = R[i + 9 - k, 1] + i",
                "parfor (i in seq(k + 6, k, -2)) R[i, 1] = R[i + 1, 1] * 2",
                "parfor (i in 1:4) R[i * k * 2, 1] = h",
                "parfor (i in seq(3, k, 1)) { last = i * h; R[(i + k) %% 7 + 1, 1] = last }",
                "parfor (i in 1:3) R[((i - 1) * 3 + 1):min(i * (2 + k %/% 4), 9), 1] = matrix(k, 2 + k %/% 4, 1)",
                "parfor (i in k:(k + 2)) R[as.scalar(P[i, 1]), 1] = i",
                "parfor (i in k:(k + 2)) { print(i); R[as.scalar(P[i, 1]), 1] = R[k + 1, 1] }",
                "parfor (i in 1:7) last = last + 0.1 / (i + k)",
                "parfor (j in 1:3) parfor (i in 1:5) last = last + 0.1 / (i + j * k)",
                "parfor (i in 1:5) R[i, 1] = sum(rand(rows = 2, cols = 1))"
            })
    void innerEntries(String loop) {
        String text = """
                R = seq(1, 60) / 7
                P = seq(1, 12) %% 10 + 1
                P[10, 1] = P[8, 1]
                last = 0
                for (k in 1:9) {
                  h = 4 + k %% 3
                  LOOP
                  if (k > 4) print(sum(R * seq(1, 60)) + " " + last)
                }
                """.replace("LOOP", loop);
        check(text, 1, 2);
    }

    /** Past 1,024 iterations, a leaf of the reduction's tree has several. */
    @ParameterizedTest
    @ValueSource(ints = {1025, 2100})
    void longReductions(int count) {
        String text = """
                P = seq(COUNT, 1)
                R = matrix(0, rows = COUNT, cols = 1)
                s = 0
                parfor (i in 1:COUNT) { R[as.scalar(P[i, 1]), 1] = i; s = s + 1 / i }
                print(s)
                """.replace("COUNT", Integer.toString(count));
        check(text, 100, 301);
    }

    private void check(String text, int hotIterations, int inlinedIterations) {
        Engine.Transcript job = run(text, Map.of(Threshold.PARFOR_JOB, 1, Threshold.LIGHT_ITERATION, 1), Forcing.NEVER);
        assertThat(run(text, Map.of(Threshold.PARFOR_JOB, Forcing.NEVER), hotIterations))
                .as("%s", text)
                .isEqualTo(job);
        assertThat(run(
                        text,
                        Map.of(Threshold.PARFOR_JOB, Forcing.NEVER, Threshold.INLINED_ITERATIONS, inlinedIterations),
                        Forcing.NEVER))
                .as("handed over: %s", text)
                .isEqualTo(job);
    }

    private Engine.Transcript run(String text, Map<Threshold, Integer> sizes, int hotIterations) {
        Forcing forcing = new Forcing(sizes);
        try {
            return forcing.during(() -> engine.run(text, settings -> settings.hotIterations(hotIterations)));
        } catch (ScriptError refusal) {
            return new Engine.Transcript(List.of(), refusal.render());
        } finally {
            reached.addAll(forcing.reached());
        }
    }
}
