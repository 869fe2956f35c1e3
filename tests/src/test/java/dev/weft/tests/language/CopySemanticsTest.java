package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables share storage and reuse buffers, but a script must never be able to tell. */
class CopySemanticsTest {
    /** Large enough for buffers to be reused. */
    private static final String START = """
        same = function(matrix[double] M) return (matrix[double] P, matrix[double] Q) { P = M; Q = M }
        spoil = function(matrix[double] M) return (matrix[double] M) { M[1, 1] = 50 }
        X = matrix(1, 2, 200)
        X[2, 200] = 1
        """;

    @AutoClose
    private static final Engine ENGINE = new Engine(2);

    /** Each leaves in {@code Y} a matrix of ones, whatever it does to others. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Y = X; X[1, 1] = 50",
                "Y = X; X[1, 1] = 50; Z = X; Z[1, 2] = 50",
                "Y = X[1, ]; X[1, ] = X[1, ] * 50",
                "Y = t(X[1, ]); if (TRUE) X = X * 50; Z = X * 2; print(Z)",
                "Y = matrix(X, 4, 100); X[1, 1] = 50",
                "Z = X[1, ]; Z[1, 1] = 50; Y = X",
                "Y = X * 1; Z = X * 1; Z[1, 1] = 50",
                "Y = X; Z = X * 50; for (i in 1:4) { T = Y; Y = Z; Z = T }; Z[1, 1] = 7",
                "Z = spoil(X); Y = X",
                "for (i in 1:3) Z = spoil(X); Y = X",
                "[Y, Z] = same(X * 1); Z[1, 1] = 50",
                "[Z, Y] = same(X); X[1, 1] = 50; Z[1, 2] = 50",
                "Y = eval(\"same\", X); X[1, 1] = 50",
                "L = list(X); X[1, 1] = 50; Y = as.matrix(L[1])",
                "L = list(X * 1); Z = as.matrix(L[1]); Z[1, 1] = 50; Y = as.matrix(L[1])",
                "L = list(0); L[1] = X[1, ]; X[1, 1] = 50; Y = as.matrix(L[1])",
                "L = append(list(), X); X[1, 1] = 50; Y = as.matrix(L[1])",
                "for (i in 1:3) { Y = X * X; if (i < 3) Y[1, i] = 50 }",
                "for (i in 1:9) { if (i == 5) Y = X; X[1, 1] = i - 3 }",
                "parfor (i in 1:2) Y = X[i, ]; X[2, 1] = 50",
                "Y = X; parfor (i in 1:2) X[i, 1] = 50",
                "Y = X; parfor (i in 1:2) X[1, 1] += 50",
                "Y = X; parfor (i in 1:2) X += Y",
                "parfor (i in 1:2) { Y = X[i, ]; X[i, 1] = 50 }",
                "L = list(0, 0); parfor (i in 1:2) L[i] = X[i, ]; X[1, 1] = 50; Y = as.matrix(L[1])",
                "L = list(0, 0); parfor (i in 1:2) L[i] = X; Z = matrix(25, 2, 200) * 2; Y = as.matrix(L[1]); print(Z)",
                """
                L = list(0, 0, 0, 0)
                parfor (i in 1:2) { T = X * i; parfor (j in 1:2) L[2 * i + j - 2] = T; T[1, 1] = 50 }
                Y = as.matrix(L[1])""",
                """
                parfor (i in 1:2) { L = list(0, 0); parfor (j in 1:2) L[j] = X[i, ]; X[i, 1] = 50; Y = as.matrix(L[1]) }""",
                "X = diag(matrix(1, 200, 1)); Y = X[1:150, ]; X[1, 1] = 50; Y = rowSums(Y)"
            })
    void aWriteChangesOneVariableOnly(String statements) {
        String script = START + statements + "\nprint(min(Y) + \" to \" + max(Y))";
        for (boolean optimizes : List.of(true, false)) {
            Engine.Transcript run =
                    ENGINE.run(script, settings -> settings.optimizes(optimizes).hotIterations(0));

            assertThat(run.error()).isEmpty();
            assertThat(run.lines()).last().isEqualTo("1.0 to 1.0");
        }
    }
}
