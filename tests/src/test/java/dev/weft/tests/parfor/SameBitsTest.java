package dev.weft.tests.parfor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.loop.task.TaskPartitioner;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;

/** With one seed, neither the workers nor the partitioner change a bit, and no two iterations share a stream. */
class SameBitsTest {
    private static final String PROLOGUE = """
            draw = function(int n) return (double v) { v = sum(rand(rows = n, cols = 1, pdf = "normal")) }
            show = function(matrix[double] M) { for (r in 1:nrow(M)) for (c in 1:ncol(M)) print(as.scalar(M[r, c])) }
            s = 0.1; p = 1.0; top = 0.0
            G = matrix(0.1, 2, 3); H = matrix(0.1, 4, 3); R = matrix(0, 400, 1)
            """;

    private static final String EPILOGUE =
            "print(s); print(p); print(top); show(G); show(H); show(R); print(draw(1))\n";

    /** Of very different sizes, so that any change in the order of additions shows. */
    private static final List<String> TERMS = List.of(
            "sin(i) * 10 ^ (i %% 13)",
            "draw(2) * 10 ^ (i %% 7)", "as.scalar(rand(rows = 1, cols = 1)) / i", "sum(sample(9, 2)) / 7");

    private static final List<String> UPDATES = List.of(
            "s += @",
            "s = s - @ + @",
            "p = p * (1 + sin(@) / 100)",
            "top = max(top, @)",
            "G = G + @ * rand(rows = 2, cols = 3)",
            "G[1, i %% 3 + 1] += @",
            "H[i %% 4 + 1, ] = H[i %% 4 + 1, ] + @",
            "H[as.scalar(sample(4, 1)), 2] += @",
            "R[i, 1] += @");

    private static final List<String> CONTEXTS = List.of(
            "#",
            "#",
            "if (draw(1) > 0) #",
            "for (j in 1:(i %% 4)) #",
            "parfor (j in 1:(i %% 9), taskpartitioner = $tasks) #");

    private final Engine engine = new Engine();

    @AfterProperty
    void stop() {
        engine.close();
    }

    @Provide
    Arbitrary<String> loops() {
        return Arbitraries.randomValue(random -> {
            StringBuilder body = new StringBuilder();
            for (int count = 2 + random.nextInt(4); count > 0; count--) {
                body.append(pick(CONTEXTS, random)
                                .replace("#", pick(UPDATES, random))
                                .replace("@", pick(TERMS, random)))
                        .append('\n');
            }
            return "parfor (i in 1:" + (2 + random.nextInt(150)) + ", taskpartitioner = $tasks, tasksize = "
                    + (1 + random.nextInt(9)) + ") {\n" + body + "}\n";
        });
    }

    @Property(tries = 5, seed = "2027", shrinking = ShrinkingMode.OFF)
    void everyScheduleGivesTheSameBits(@ForAll("loops") String loop) {
        List<String> expected = null;
        for (TaskPartitioner partitioner : TaskPartitioner.values()) {
            Script script = Engine.compile(PROLOGUE + loop.replace("$tasks", partitioner.name()) + EPILOGUE);
            expected = expected != null
                    ? expected
                    : Engine.run(script, RunSettings.builder().seed(7));
            for (int par = 1; par <= 16; par++) {
                assertThat(Engine.run(script, engine.settings().par(par)))
                        .as("%s on %d", partitioner, par)
                        .isEqualTo(expected);
            }
        }
    }

    @Property(tries = 40, seed = "2027")
    void twoCallsOfAFunctionThatDrawsInALoopNeverRepeatAStream(
            @ForAll("keywords") String outer,
            @ForAll("keywords") String inner,
            @ForAll @IntRange(min = 1, max = 12) int iterations,
            @ForAll @IntRange(min = 1, max = 8) int par,
            @ForAll long seed) {
        String text = """
                draws = function(int n) {
                  INNER (j in 1:n) { print(sum(rand(rows = 1, cols = 1))); print(sum(rand(rows = 1, cols = 1))) }
                }
                draws(N); draws(N)
                OUTER (i in 1:N) { draws(N); draws(N) }
                draws(N)
                """.replace("(N)", "(" + iterations + ")").replace(":N", ":" + iterations);
        List<String> drawn = Engine.run(
                Engine.compile(text.replace("OUTER", outer).replace("INNER", inner)),
                engine.settings().seed(seed).par(par));
        assertThat(drawn).hasSize(2 * iterations * (3 + 2 * iterations)).doesNotHaveDuplicates();
        assertThat(drawn)
                .as("the draws of plain loops")
                .isEqualTo(Engine.run(
                        Engine.compile(text.replace("OUTER", "for").replace("INNER", "for")),
                        engine.settings().seed(seed)));
    }

    @Provide
    Arbitrary<String> keywords() {
        return Arbitraries.of("for", "parfor");
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
