package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Planning moves work about, but each effect happens once and in its turn. */
class OrderOfEffectsTest {
    private static final String START = """
        noisy = function(int k) return (int r) { print("called with " + k); r = k }
        X = matrix(seq(1, 12), 4, 3)
        """;

    @AutoClose
    private static final Engine ENGINE = new Engine(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "S = order(target=X, decreasing=TRUE); print(S[1:noisy(2), ])",
                "print(diag(rand(rows=4, cols=1)) %*% rand(rows=4, cols=2))",
                "y = sum(X %*% X); print(noisy(1) + y)",
                "y = X[9, 1]; X[noisy(1), 1] = y",
                "print(noisy(1) + sum(X[9, ] * X[9, ]))",
                "for (i in 1:2) print(as.scalar(X[9, 1]) + noisy(i))",
                "for (i in 1:2) X[noisy(i), noisy(3)] = noisy(7)"
            })
    void optimisingKeepsEffectsAsWritten(String statements) {
        Engine.Transcript asWritten = ENGINE.run(START + statements, settings -> settings.optimizes(false));

        assertThat(ENGINE.run(START + statements, settings -> settings).lines()).isEqualTo(asWritten.lines());
    }
}
