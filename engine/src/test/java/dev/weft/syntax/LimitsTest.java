package dev.weft.syntax;

import static dev.weft.syntax.Parsing.onScriptThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.binding.Binder;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class LimitsTest {
    @Test
    void brackets() throws Exception {
        assertLimit(Limits.BRACKET_DEPTH, n -> "x = " + "(".repeat(n) + "1" + ")".repeat(n));
    }

    @Test
    void bodiesWithoutBraces() throws Exception {
        assertLimit(Limits.BRACKET_DEPTH, n -> "x = 1 " + "for (i in 1:1) ".repeat(n) + "x = 3");
        assertLimit(Limits.BRACKET_DEPTH, n -> "x = 1 " + "if (x == 2) {} else if (x == 1) ".repeat(n) + "x = 3");
    }

    @Test
    void elseIfChains() throws Exception {
        assertLimit(Limits.STATEMENT_DEPTH, n -> "x = 1 " + "if (x == 2) {} else ".repeat(n - 1) + "x = 3");
    }

    @Test
    void longSums() throws Exception {
        assertLimit(Limits.OPERATORS, n -> "x = 1 x = x" + " + x".repeat(n));
    }

    @Test
    void operatorsThatGroupToTheRight() throws Exception {
        assertLimit(Limits.OPERATORS, n -> "x = 2" + " ^ 2".repeat(n));
        assertLimit(Limits.OPERATORS, n -> "x = " + "!".repeat(n) + "TRUE");
    }

    @Test
    void chainsWithinChainsAddUpButNeighboursDoNot() throws Exception {
        String half = "1" + " + 1".repeat(Limits.OPERATORS / 2);
        assertLimit(
                Limits.OPERATORS / 2, n -> "print(" + half + ", " + half + ") x = (" + half + ")" + " * 2".repeat(n));
    }

    private static void assertLimit(int limit, IntFunction<String> script) throws Exception {
        assertThat(onScriptThread(() ->
                        Binder.bind(Parsing.load(script.apply(limit))).body().size()))
                .isPositive();
        assertThat(onScriptThread(() -> Parsing.refusal(script.apply(limit + 1))))
                .hasMessageContaining("than the limit of");
    }
}
