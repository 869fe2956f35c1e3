package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.tests.Outcome;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts of the shapes on which a pass that is not linear takes minutes. */
class LargeScriptsTest {
    private static final int PARTS = 4000;

    private static String each(IntFunction<String> part) {
        return IntStream.range(0, PARTS).mapToObj(part).collect(Collectors.joining("\n"));
    }

    private static Outcome run(String script) {
        return Outcome.of(Outcome.PROJECT, "-seed", "1", "-s", script);
    }

    @Test
    void aDrawAtTheEndOfAChainOfCallsGivesEachIterationItsOwnStream() {
        String chain = each(k -> "f" + k + " = function() return (double y) { y = f" + (k + 1) + "() }") + "f" + PARTS
                + " = function() return (double y) { y = sum(rand(rows=1, cols=1)) }";
        Outcome outcome = run(chain + " parfor (i in 1:3, par=3) print(f0())");
        assertThat(outcome.out().lines()).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void manyBranchesThatEachLeaveAVariable() {
        String script = "s = 0; for (r in 1:2) { " + each(k -> "if (r == 1) x" + k + " = " + k + " else s += 1") + "} "
                + each(k -> "s += x" + k) + " print(s)";
        assertThat(run(script)).isEqualTo(Outcome.success(PARTS * (PARTS + 1) / 2 + "\n"));
    }

    @Test
    void aChainOfElseIfInALoopThatGetsHot() {
        String script = "s = 0; parfor (i in 1:1500, par=1) { " + each(k -> "if (i == " + k + ") y = " + k + " else")
                + " y = 0; s += y } print(s)";
        assertThat(run(script)).isEqualTo(Outcome.success(1500 * 1501 / 2 + "\n"));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 300, 500, 900})
    void aHotLoopThatIsTooLongForBytecode(int calls) {
        String script = "g = function(double x) return (double y) { y = x * 2 + 1 } s = 0 for (i in 1:1100) { "
                + "s = s + g(1) ".repeat(calls) + "} print(s)";
        assertThat(run(script)).isEqualTo(Outcome.success(3.0 * 1100 * calls + "\n"));
    }

    /** Each level has a variable of its own, and lists those within it. So twice the depth may cost four times as much. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (i# in 1:1) {",
                "parfor (i# in 1:1) {",
                "w# = 0; while (w# < 1) { w# = w# + 1",
                "parfor (i# in 1:1) { v# = i#; if (v# > 0) { for (j# in seq(1, 1, 1)) {"
            })
    void aNestTakesNoCubicWork(String level) {
        assertThat(bytesToRunNest(level, 300)).isLessThan(5 * bytesToRunNest(level, 150));
    }

    private static long bytesToRunNest(String level, int depth) {
        int braces = level.length() - level.replace("{", "").length();
        String nest = IntStream.range(0, depth / braces)
                .mapToObj(k -> level.replace("#", Integer.toString(k)))
                .collect(Collectors.joining("\n", "s = 0\n", " s += 1 " + "}".repeat(depth) + " print(s)"));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] bytes = {0};
        // One thread compiles and runs it, and low thresholds have its loops offered to the bytecode compiler.
        Runnable work = () -> {
            List<String> lines = new ArrayList<>();
            try (ThreadBudget budget = new ThreadBudget(1)) {
                Script.compile(new Source("nest.dml", nest), ScriptSetup.of(Outcome.PROJECT, Map.of()))
                        .run(RunSettings.builder()
                                .threadBudget(budget)
                                .hotIterations(0)
                                .output(lines::add)
                                .build());
            }
            assertThat(lines).containsExactly("1");
            bytes[0] = threads.getCurrentThreadAllocatedBytes();
        };
        CompletableFuture.runAsync(work, task -> ThreadBudget.newThread(task).start())
                .join();
        return bytes[0];
    }

    @Test
    void manyReductionsAndOneOfManyTerms() {
        String script = "H = matrix(0, 1, 1) " + each(k -> "s" + k + " = 0") + " parfor (i in 1:2) { "
                + each(k -> "s" + k + " += i") + " H[1, 1] = H[1, 1]" + " + i".repeat(PARTS) + " } print(s7 + sum(H))";
        assertThat(run(script)).isEqualTo(Outcome.success(3.0 + 3 * PARTS + "\n"));
    }
}
