package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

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

    @Test
    void manyReductionsAndOneOfManyTerms() {
        String script = "H = matrix(0, 1, 1) " + each(k -> "s" + k + " = 0") + " parfor (i in 1:2) { "
                + each(k -> "s" + k + " += i") + " H[1, 1] = H[1, 1]" + " + i".repeat(PARTS) + " } print(s7 + sum(H))";
        assertThat(run(script)).isEqualTo(Outcome.success(3.0 + 3 * PARTS + "\n"));
    }
}
