package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Products that are computed only where a sparse matrix has entries. */
class SampledProductTest {
    private static final String INPUTS = """
            S = rand(rows=400, cols=400, sparsity=0.02, seed=1); U = rand(rows=400, cols=3, seed=2); V = rand(rows=3, cols=400, seed=3)
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            S * (U %*% V)                     @
            (S != 0) * (U %*% V - S) ^ 2      @
            (S + t(V) %*% t(U)) * S           @
            S / (U %*% V + 1e-9)              @
            S * (U %*% V)                     @ U[7, 1] = NaN
            S * (U %*% V) ^ 2                 @ U[7, 1] = 1e200
            S / (U %*% V + 1)                 @ U[7, ] = matrix('1 0 0', 1, 3); V[1, 9] = -1
            S / (U %*% V + 0)                 @ U[7, ] = matrix(0, 1, 3)
            """)
    void givesTheCellsOfTheWholeProduct(String expression, @Nullable String change) {
        String script = INPUTS + (change == null ? "" : change) + "\nif (sum(S) > 0) R = " + expression + """

                print(sum(is.nan(R))); print("%.9e", sum(replace(target=R, pattern=NaN, replacement=0) * seq(1, 400)))
                """;
        try (Engine engine = new Engine(2)) {
            Engine.Transcript expected = engine.run(script, settings -> settings.optimizes(false));
            assertThat(expected.error()).isEmpty();
            assertThat(engine.run(script, settings -> settings)).isEqualTo(expected);
        }
    }

    @Test
    void neverMakesAProductThatWouldNotFit() {
        String script = """
                n = 200000; S = table(seq(1, n), seq(n, 1), 3, n, n); U = matrix(1, n, 2)
                if (sum(S) > 0) print(sum((S != 0) * (U %*% t(U) - S) ^ 2) + sum(S / (U %*% t(U) + 1)))
                """;
        assertThat(Outcome.of(Outcome.PROJECT, "-s", script)).isEqualTo(Outcome.success("400000.0\n"));
    }
}
