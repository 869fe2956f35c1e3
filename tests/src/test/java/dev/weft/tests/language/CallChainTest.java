package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.serialization.Wire;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error names the same places and calls whether its function was called, inlined, compiled, batched or shipped. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CallChainTest {
    /** {@code bad} is 0 until the loop is hot. The function {@code large} is never inlined, as it has a parfor. */
    private static final String SCRIPT = """
            inner = function(matrix[double] A, int bad, int d = 4 %% (2 - bad)) return (double y) {
              BODY
            }
            large = function(matrix[double] A, int bad) return (double y) {
              parfor (j in 1:1) y = 1 / as.scalar(A[1, 1 + 9 * bad])
            }
            outer = function(matrix[double] B, int bad) return (double z) {
              z = 2 * inner(B, bad)
            }
            X = rand(rows=1300, cols=4); s = 0
            LOOP (i in 1:1300) {
              s += outer(X[1, ], 0)
              s += outer(X[i, ], i %/% 1200 * WORST)
            }
            """;

    private final Engine engine = new Engine(2);
    private final Wire wire = new Wire();

    @AfterAll
    void stop() {
        engine.close();
    }

    private String sameOnEveryPath(String body, String loop, int worst) {
        String script = SCRIPT.replace("BODY", body).replace("LOOP", loop).replace("WORST", Integer.toString(worst));
        String plain = engine.run(script, settings -> settings.optimizes(false).hotIterations(Long.MAX_VALUE))
                .error();
        assertThat(plain)
                .containsSubsequence(
                        "test.dml:8:11: note: in this call of inner", "test.dml:13:8: note: in this call of outer");
        assertThat(engine.run(script, settings -> settings).error()).isEqualTo(plain);
        assertThat(engine.run(script, new ByteBackend(wire, 0)::takeOver).error())
                .isEqualTo(plain);
        return plain;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y = sum(A %*% t(A[, 1:(4 - bad)]))",
                "y = sum(exp(A + A[, 1:(4 - bad)]) * 2)",
                "y = as.scalar(A[1, 4 + bad])",
                "y = sum(A * A) + 7 %% (1 - bad)",
                "C = A; C[1, 4 + bad] = 1; y = sum(C)",
                "y = 1; if (bad > 0) stop('no')",
                "y = 1; if (bad > 0) { if (A) y = 2 }",
                "y = 1; if (bad > 0) { for (k in 1:A) y = 2 }",
                "y = 1; if (bad > 0) { while (A) y = 2 }",
                "y = 1; if (bad > 0) y = A",
                "y = 1; if (bad > 0) y = large(bad, bad)",
                "y = 1; if (bad > 0) y = large(A, bad)",
                "y = 1; if (bad > 0) y = as.scalar(eval('large', A, bad))",
                "y = 1; if (bad > 0) [y, v] = eigen(A)",
                "y = 1; if (bad > 0) y = read('no such file')"
            })
    void aFaultInABody(String body) {
        for (String loop : List.of("for", "parfor")) {
            sameOnEveryPath(body, loop, 1);
        }
    }

    @Test
    void aFaultInADefault() {
        assertThat(sameOnEveryPath("y = d", "parfor", 2))
                .startsWith("test.dml:1:")
                .contains("in the iteration i = 1200 of this parfor");
    }

    @Test
    void aLoopOverNumbersThatIsCompiled() {
        String script = """
                f = function(int k) return (int r) { r = 5 %% k }
                s = 0
                for (i in 1:5000) s += f(i) + f(4000 - i)
                """;
        assertThat(engine.run(script, settings -> settings).error())
                .startsWith("test.dml:1:")
                .contains("test.dml:3:31: note: in this call of f");
    }
}
