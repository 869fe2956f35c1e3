package dev.weft.analysis.dependency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.analysis.AnalysedLoop;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.loop.task.IterationRange;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DependencyCheckTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "parfor (i in 1:n) R[i, ] = R[i, ] * 2",
                "parfor (i in 1:n) { row = i; R[row, as.scalar(P[i, 1])] = 1 }",
                "parfor (i in k:n) R[1, n - i + 1] = i",
                "parfor (i in 1:n) R[2 * i, 1] = R[2 * i + 1, 1]",
                "parfor (i in 1:n) R[6 * i, 1] = R[4 * i + 1, 1]",
                "parfor (i in 1:10) R[i, 1] = R[i + 10, 1]",
                "parfor (i in 1:n) R[i, 1] = R[i + 1, 2]",
                "parfor (i in 1:n) R[i, i] = R[i + 1, i]",
                "parfor (i in seq(1, n, 2)) R[i, 1] = R[i + 1, 1]",
                "parfor (i in 1:n) R[((i - 1) * k + 1):(i * k), ] = P",
                "parfor (i in 1:n) { lo = (i - 1) * k + 1; hi = min(i * k, nrow(R)); R[lo:hi, ] = R[lo:hi, ] * 2 }",
                "parfor (i in 1:n) { hi = i * k; if (hi > n) hi = n; R[((i - 1) * k + 1):hi, ] = P }",
                "parfor (i in seq(1, n, k)) R[i:min(i + k - 1, n), ] = P",
                "parfor (i in seq(n, 1, -k)) R[i, ] = R[i + 0, ] * 2",
                "parfor (i in seq(1, 100, 4)) R[(i - 1) / 4 + 1, 1] = i",
                "parfor (i in seq(1, 100, 3)) R[ceil(i / 3), 1] = i",
                "parfor (i in 1:100) R[1.5 * i, 1] = i",
                "parfor (i in 1:n) R[(i - 1) %/% 7 + 1, (i - 1) %% 7 + 1] = i",
                "parfor (i in 1:7) R[i %% 7 + 1, 1] = i",
                "parfor (i in 0:n) for (j in 1:4) R[4 * i + j, 1] = i",
                "parfor (i in 0:n) for (j in seq(1, k, 1)) R[i * k + j, 1] = i",
                "parfor (i in 1:(n - 1)) parfor (j in (i + 1):n) { R[i, j] = 1; R[j, i] = 1 }",
                "parfor (i in 1:n) for (j in 1:i) { R[i, j] = 1; R[j, i] = 1 }",
                "parfor (i in 1:n) if (i == k) R[1, 1] = i",
                "parfor (i in 1:n) if (i %% 2 == 0) R[i, 1] = R[i - 1, 1]",
                "parfor (i in 1:n) if (flag) R[i, 1] = 1 else R[1, i] = 1",
                "parfor (i in 1:n) R[i + as.integer(x), 1] = i",
                "parfor (i in 1:n) { i = i + k; R[i, 1] = 1 }",
                "parfor (i in 1:n) L[n + 1 - i] = list(i)",
                "parfor (i in 5:5) { R[1, 1] = R[1, 1] ^ 2; x = x / 2 }",
                "parfor (i in seq(1, 0, 1)) R[1, 1] = i",
                "R = matrix(0, 4, 0); parfor (i in 1:4) R[1, ] = P",
                "parfor (i in 1:n) { c = sum(P[i, ]) > 0; if (c) t = i; if (c) R[i, 1] = t }",
                "parfor (i in 1:n) { if (i > 3) t = i; if (i > 5) R[i, 1] = t }",
            })
    void provesAtCompileTime(String script) {
        assertThat(LoopReport.of(AnalysedLoop.of(script).result())
                        .text()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .endsWith(": independent");
    }

    /** Each of these collides for some inputs and not for others. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "parfor (i in 1:n) R[1, 1] = i",
                "parfor (i in 1:n) x = x / 2",
                "parfor (i in 1:9) R[i, 1] = R[i + k, 1]",
                "parfor (i in 1:9) R[i * k + 1, 1] = i",
                "parfor (i in 1:9) R[i * x, 1] = i",
                "parfor (i in 1:9) R[i + x - x, 1] = i",
                "parfor (i in 1:9) R[((i - 1) * x + 1):(i * x + 0.5), 1] = P",
                "parfor (i in 0:9) for (j in 1:k) R[i * k + j + 1, 1] = i",
                "parfor (i in 1:9) for (j in seq(1, k, 1)) R[1, 1] = i",
                "parfor (i in 1:9) R[as.scalar(P[i, 1]), 1] = i",
                "parfor (i in 1:9) R[twice(i), 1] = i",
                "parfor (i in 1:9) if (flag) R[1, 1] = i",
                "parfor (i in 1:9) if (sum(P[i, ]) > 0) R[1, 1] = i",
                "parfor (i in 1:9) { if (sum(P[i, ]) > 0) i = 1; R[i, 1] = 1 }",
                "parfor (i in 1:9) { r = i; for (j in 1:k) { R[r, 1] = 1; r = 1 } }",
                "parfor (i in 1:9) { r = i; while (r > k) r = r - 1; R[r, 1] = 1 }",
                "parfor (i in 1:9) { for (i in seq(1, k, 1)) print(i); R[i, 1] = 1 }",
                "parfor (i in 1:9) { [i, y] = pair(k); R[i, 1] = 1 }",
                "parfor (i in 1:9) { if (sum(P[i, ]) > 0) x = i; R[i, 1] = x }",
                "parfor (i in 1:9) { if (noisy(i) > 0) x = i; if (noisy(i) > 0) R[i, 1] = x }",
                "parfor (i in 1:9) L['a' + i] = list(i)",
                "parfor (i in 1:9) L['a'] = L['b']",
                "n = 0; if (n > 0) parfor (i in 1:n) R[1, 1] = i",
                "parfor (i in 1:9) R[i + 1e17 - 1e17 + 1, 1] = i",
                "parfor (i in 1:9) R[(i + 9007199254740992) / 1 - 9007199254740992 + 1, 1] = i",
                "parfor (i in 1:99) R[i / 49 * 49 + 1, 1] = i",
                "parfor (i in 1:9) R[i * 4611686018427387904 * 4 + 1, 1] = i",
            })
    void neitherProvesNorRefusesAtCompileTime(String script) {
        assertThat(LoopReport.of(AnalysedLoop.of(script).result())
                        .text()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .contains(": checked at run time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            parfor (i in 2:9) R[i, ] = R[i - 1, ]   @ a flow dependency on R: iteration i = 2 writes R[2, 1], then iteration i = 3 reads it
            parfor (i in 9:2) R[i, ] = R[i - 1, ]   @ an anti dependency on R: iteration i = 9 reads R[8, 1], then iteration i = 8 writes it
            parfor (i in 1:0) R[1, 2] = i           @ an output dependency on R: iteration i = 1 writes R[1, 2], then iteration i = 0 writes it
            parfor (i in 1:9) R[1, k] = i           @ an output dependency on R: iteration i = 1 writes the same cell, then iteration i = 2 writes it
            parfor (i in 1:9) L[2] = list(i)        @ iteration i = 1 writes L[2], then iteration i = 2 writes it
            parfor (i in 3:99) R[1, i / 2] = i      @ iteration i = 4 writes R[1, 2], then iteration i = 5 writes it
            parfor (i in 1:8) R[i %% 7 + 1, 1] = i  @ iteration i = 1 writes R[2, 1], then iteration i = 8 writes it
            parfor (i in 1:9) R[i, 1] = sum(R)      @ iteration i = 1 reads R[2, 1], then iteration i = 2 writes it
            parfor (i in 1:11) R[i, 1] = R[i + 10, 1]                @ iteration i = 1 reads R[11, 1], then iteration i = 11 writes it
            parfor (i in 1:9) R[(3 * i):(3 * i + 3), 1] = P          @ iteration i = 1 writes R[6, 1], then iteration i = 2 writes it
            parfor (i in 1:9) for (j in 1:n) R[1, 1] = j             @ iteration i = 1 writes R[1, 1], then iteration i = 2 writes it
            parfor (i in 1:9) if (i == 4 | i == 7) R[1, 1] = i       @ iteration i = 4 writes R[1, 1], then iteration i = 7 writes it
            parfor (i in 1:4) for (j in (i + 1):4) { R[i, j] = 1; R[j, i] = R[j - 1, i] } @ dependency on R
            parfor (i in 1:1000000000000) R[i %/% 1000000 + 1, i %% 1000 + 1] = 0 @ iteration i = 1 writes R[1, 2], then iteration i = 1001 writes it
            parfor (i in 1:9) x = x / 2                              @ a flow dependency on x: iteration i = 1 writes x, then iteration i = 2 reads it
            parfor (i in 1:9) { if (i %% 3 != 0) x = i; print(x) }   @ then iteration i = 3 reads it
            """)
    void refusesAtCompileTime(String script, String message) {
        assertThat(AnalysedLoop.of(script).loop().refusal()).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            R[i, 1] = R[i + k, 1]                           @ 5          @ 5    @ proven
            R[i, 1] = R[i + k, 1]                           @ 6          @ 5    @ refused
            R[i, 1] = R[i + x, 1]                           @ 1000000000 @ 1e9  @ proven
            R[i, 1] = R[i + x, 1]                           @ 9          @ 0.5  @ proven
            R[i * x + 1, 1] = i                             @ 9          @ 0.5  @ refused
            R[i * x + 1, 1] = i                             @ 9          @ 1.1  @ tracked
            R[i * x + 1, 1] = i                             @ 9          @ NaN  @ tracked
            R[((i - 1) * x + 1):(i * x), 1] = P             @ 9          @ 4    @ proven
            w = ceil(sqrt(x)); R[i * w, 1] = 1              @ 9          @ 7    @ proven
            for (j in 1:k) R[i * k + j + 1, 1] = i          @ 9          @ 3    @ proven
            for (j in 1:k) R[i * k + j + 1, 1] = i          @ 9          @ 0    @ refused
            for (j in seq(1, k, 1)) R[1, 1] = i             @ 9          @ 0    @ proven
            for (j in 1:ncol(P)) R[i * ncol(P) + j, 1] = i  @ 9          @ 0    @ proven
            if (i < k) R[1, 1] = i                          @ 9          @ 2    @ proven
            if (i < k) R[1, 1] = i                          @ 9          @ 3    @ refused
            R[as.scalar(P[i, 1]), 1] = i                    @ 9          @ 0    @ tracked
            R[i + nrow(R), 1] = R[i, 1]                     @ 9          @ 0    @ tracked
            R[1, 1] = i                                     @ 1          @ 0    @ proven
            x = x / 2                                       @ 1          @ 0    @ proven
            x = x / 2                                       @ 2          @ 0    @ refused
            """)
    void decidesAtEntry(String body, long iterations, double value, String outcome) {
        AnalysedLoop analysed = AnalysedLoop.of("parfor (i in 1:n) { " + body + " }");
        Map<String, Value> variables =
                Map.of("k", new IntValue((long) value), "x", new DoubleValue(value), "P", DenseMatrix.zeros(2, 3));
        IterationRange range = IterationRange.of(1, iterations);
        assertThat(analysed.loop().refusal()).isNull();
        if (outcome.equals("refused")) {
            assertThatThrownBy(() -> analysed.enter(range, variables)).hasMessageContaining("dependency");
        } else {
            assertThat(analysed.enter(range, variables)).isEqualTo(outcome.equals("proven") ? Set.of() : Set.of("R"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1:9", "1:n"})
    void anUncheckedLoopIsTrackedInsteadOfRefused(String range) {
        AnalysedLoop analysed =
                AnalysedLoop.of("parfor (i in " + range + ", check = 0) { R[1, 1] = i; P[i, 1] = i; x = x / 2 }");
        assertThat(analysed.loop().refusal()).isNull();
        assertThat(analysed.enter(IterationRange.of(1, 9), Map.of())).containsExactly("R", "x");
    }

    @Test
    void provesALongBodyWithoutTestingEachPair() {
        StringBuilder body = new StringBuilder();
        for (int offset = 1; offset <= 3000; offset++) {
            body.append("R[3000 * i + ").append(offset).append(", 1] = i\n");
        }
        assertThat(AnalysedLoop.of("parfor (i in 1:n) {" + body + "}").loop().verdict("R"))
                .isSameAs(Verdict.PROVEN);
    }

    @Test
    void givesUpOnABodyThatIsTooIntricate() {
        String body = "r = i; c = i > 3\n"
                + "r = min(r + r, n) - r; c = xor(c, c & r > k); if (c) R[r, 1] = i\n".repeat(2000);
        assertThat(AnalysedLoop.of("parfor (i in 1:9) {" + body + "}").loop().verdict("R"))
                .isInstanceOf(Verdict.Undecided.class);
    }
}
