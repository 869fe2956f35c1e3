package dev.weft.tests.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables of a parfor that change their type, or are assigned both whole and by subscript. */
class ChangingVariablesTest {
    private static Outcome run(String script, String loop, String par) {
        return Outcome.of(Outcome.PROJECT, "--threads", "3", "--par", par, "-s", script.replace("LOOP", loop));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s = 0; LOOP (i in 1:40) s = s + 'a' + i; print(s)",
                "s = 0; LOOP (i in 1:40) s = i + (s + (i > 2)) + ','; print(s)",
                "s = 0; LOOP (i in 1:3000) { if (i == 2990) s += '|' else s += i }; print(s)",
                "s = 0; gap = ' '; LOOP (i in 1:40) { t = gap; s = s + i + t }; print(s)",
                "s = 0; LOOP (i in 1:5) { LOOP (j in 1:3) s += j; s += ';' }; print(s)",
                "s = 1; M = matrix(2, 2, 2); LOOP (i in 1:3000) { s = s + M; s[1, 2] += i }; print(toString(s))",
                "s = 1; LOOP (i in 1:9) { if (i == 1) s += seq(1, 9); LOOP (j in 1:i) s[j, 1] += j }; print(toString(s))",
                "s = 0; LOOP (i in 1:3) s = s + i + append('a', 'b'); print(s)",
                "f = function(int i) return (int a, string b) { a = i; while (i < 0) { parfor (j in 1:2) {} }; b = 'x' }; s = 0; LOOP (i in 1:3) { [a, b] = f(i); s = s + a + b }; print(s)",
                "s = seq(1, 2); LOOP (i in 1:5) s = matrix(i, 2, 3) + s; print(s)",
                "A = matrix(seq(1, 6), 2, 3); s = 0; LOOP (i in 1:3000) s = s - ifelse(A > i %% 7, -A, A * i + seq(1, 2)); print(s)",
                "A = matrix(seq(1, 6), 2, 3); s = A; LOOP (i in 1:3000) { s += A[, 1] * i; s += A * i; s += A[1, ] - i }; print(s + A)",
                "A = matrix(seq(1, 6), 2, 3); s = A; LOOP (i in 1:3000) s = max(abs(A - i %% 9), s); print(s)",
                "A = matrix(seq(1, 6), 2, 3); s = FALSE; LOOP (i in 1:3000) s = s | A * 500 == i + 1001; print(s)",
                "s = 0.0; LOOP (i in 1:3000) s = s * i; print(s)",
                "s = 0; LOOP (i in 1:3000) s = s * i; print(s)",
                "s = 2 ^ 1000; LOOP (i in 1:2000) s = s * 0.5; print(s)",
                "s = 2 ^ -1070; LOOP (i in 1:5) s = 2 ^ 400 * s; print(s)",
                "s = -1.0; t = 1; LOOP (i in 1:3000) { s = s * i; t = t * (1 / i) }; print(s + ' ' + t)",
                "s = -0.0; LOOP (i in 1:3000) s = s - (i - i); print(1 / s)",
                "s = seq(1, 2); s[1, 1] = -0.0; LOOP (i in 1:5) { s[1:2, 1] = s[1:2, 1] - 0; s = s - 0 }; print(1 / s)",
                "L = list(-0.0); LOOP (i in 1:5) L[1] = as.scalar(L[1]) - 0; print(L)",
                "s = -1; least = -9223372036854775807 - 1; LOOP (i in 1:2) if (i == 1) s = s - least; print(s)",
                "F = frame(0, rows=2, cols=1, schema=['INT64']); LOOP (i in 1:6) F[1, 1] = as.scalar(F[1, 1]) + 0.75 + 0.75; print(F)",
                "L = list(1, 'a'); LOOP (i in 1:9) { L[1] = as.scalar(L[1]) + i; L[2] = i + as.scalar(L[2]) }; print(L)",
                "L = list(matrix(1, 1, 1)); LOOP (i in 1:9) L[1] = as.scalar(L[1]) + i; print(L)",
                "R = matrix(0, 9, 1); reset = FALSE; LOOP (i in 1:9) { if (reset) R = R + 1; R[i, 1] = i }; print(R)",
                "R = matrix(0, 9, 1); LOOP (i in 1:9) { if (i == 9) R = seq(1, 12); R[i, 1] = -i }; print(R)",
                "R = seq(1, 3000); LOOP (i in 1:3000) { if (as.scalar(R[i, 1]) < 0) R = t(R); R[i, 1] = nrow(R) + i }; print(sum(R))",
                "R = matrix(0, 4, 4); LOOP (i in 1:4) LOOP (j in 1:4) { R[i, j] = j; if (i * j == 16) R = R[i, j] }; print(R)",
                "L = list(0, 0); n = as.integer(sum(seq(1, 2))); LOOP (i in 1:2) { if (n < 0) L = list(); L[i] = i }; print(L)"
            })
    void givesTheAnswerOfFor(String script) {
        Outcome expected = run(script, "for", "1");
        assertThat(expected.err()).isEmpty();
        assertThat(run(script, "parfor", "1")).isEqualTo(expected);
        assertThat(run(script, "parfor", "3")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "L = list(1, 2); LOOP (i in 1:4) L[1] += i",
                "F = as.frame(matrix(1, 2, 2)); LOOP (i in 1:4) F[1, 1] += i",
                "M = seq(1, 2); LOOP (i in 1:4) M[1:2, 1] = as.scalar(M[1:2, 1]) + seq(1, 2)",
                "M = seq(1, 2); LOOP (i in 1:4) M[1, 1] += '1'",
                "s = 0; LOOP (i in 1:4) s = s + 'a' - i",
                "s = 0; LOOP (i in 1:4) { s[1, 1] += i; s += seq(1, 2) }"
            })
    void failsAsForDoes(String script) {
        String expected = problem(run(script, "for", "1"));
        assertThat(problem(run(script, "parfor", "3"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "R = matrix(0, 9, 1); LOOP (i in 1:9) { if (i == 4) R = seq(1, 9); R[i, 1] = i }",
                "R = seq(1, 9); LOOP (i in 1:9) { if (as.scalar(R[i, 1]) == 4) R = seq(1, 2); R[1, 1] = i }",
                "R = seq(1, 9); c = sum(R) < 0; LOOP (i in 2:9) { if (c) R = t(R); R[i, 1] = R[i - 1, 1] }",
                "R = seq(1, 9); LOOP (i in 1:9) { R[i, 1] = 0; if (i == 9) R = R + 1 }"
            })
    void refusesToUseWhatAnEarlierIterationWrote(String script) {
        assertThat(problem(run(script, "parfor", "3"))).contains("dependency on R");
    }

    private static String problem(Outcome outcome) {
        assertThat(outcome.status()).isEqualTo(1);
        return outcome.err()
                .substring(outcome.err().indexOf("error:"), outcome.err().indexOf('\n'));
    }
}
