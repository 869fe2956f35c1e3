package dev.weft.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.analysis.dependency.Role;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            PRIVATE   @ x = i; print(x)
            PRIVATE   @ if (flag) x = 1
            PRIVATE   @ if (flag) x = 1 else x = 2; print(x)
            PRIVATE   @ for (j in 1:n) x = j; print(x)
            PRIVATE   @ for (x in 1:n) print(x); print(x)
            PRIVATE   @ x = 0; for (j in 1:n) x = x + j
            PRIVATE   @ x = P; x[1, 1] = i
            PRIVATE   @ [y, x] = pair(i); print(x)
            CARRIED   @ if (flag) x = 1; print(x)
            CARRIED   @ for (j in seq(1, n, 1)) x = j; print(x)
            CARRIED   @ for (x in seq(1, n, 1)) print(x); print(x)
            CARRIED   @ while (flag) x = 1; print(x)
            CARRIED   @ for (j in 1:n) { print(x); x = j }
            CARRIED   @ x[1, 1] = i; x = P
            CARRIED   @ print(nrow(x)); x = P
            CARRIED   @ parfor (j in 1:n, par = x) print(j); x = 2
            CARRIED   @ x = i - x
            CARRIED   @ x = x / i
            CARRIED   @ x = x + x
            CARRIED   @ x = x * 2 + i
            CARRIED   @ x = i - (x + 1)
            CARRIED   @ x = x * 2; x = x + i
            CARRIED   @ x += i; print(x)
            CARRIED   @ if (x < 5) x += i
            CARRIED   @ x += i; if (flag) x = 0
            CARRIED   @ [x, y] = pair(x)
            CARRIED   @ x = noisy(1) + (x + noisy(2))
            REDUCTION @ x += i
            REDUCTION @ x = x + matrix(i, nrow(x), ncol(x))
            REDUCTION @ x = x - i; x = 1 + x
            REDUCTION @ x = 1 + x - i + 2
            REDUCTION @ x = noisy(1) + x + noisy(2)
            REDUCTION @ x = i * x
            REDUCTION @ x = min(i, min(x, k))
            REDUCTION @ x = max(i, x, k)
            REDUCTION @ x = x & flag
            REDUCTION @ if (flag) for (j in 1:n) while (flag) x = flag | x
            REDUCTION @ x = x + P; x[1, 1] += i
            REDUCTION @ x[1, k] += i
            REDUCTION @ x[1, nrow(x)] = as.scalar(x[1, nrow(x)]) + 1
            REDUCTION @ x[twice(1), ] = max(P, x[twice(1), ])
            REDUCTION @ x[noisy(1), 1] += i
            REDUCTION @ x[as.scalar(P[i, 1]), 1] = x[as.scalar(P[i, 1]), 1] + 1
            RESULT    @ x[i, 1] += 1
            RESULT    @ x[2 * i, 1] += 1; x[2 * i + 1, 1] += 1
            RESULT    @ x[1, 1] = i
            RESULT    @ x[1, 1] = x[1, 2] + 1
            RESULT    @ x[1, 1:2] = x[1:1, 2] + 1
            RESULT    @ x[noisy(1), 1] = x[noisy(1), 1] + 1
            RESULT    @ x[as.scalar(x[1, 1]), 1] += 1
            RESULT    @ x[1, 1] += 1; x[1, 2] = x[1, 2] * 2
            """)
    void findsTheRole(Role role, String body) {
        assertThat(AnalysedLoop.of("parfor (i in 1:n) { " + body + " }").role("x"))
                .isEqualTo(role);
    }

    @Test
    void listsTheLoopVariableFirstAndNoInputs() {
        LoopAnalysis loop = AnalysedLoop.of("parfor (i in 1:n) { y = k; R[i, 1] = y; i = 0 }")
                .loop();
        assertThat(loop.roles())
                .containsExactly(
                        Map.entry("i", Role.PRIVATE), Map.entry("y", Role.PRIVATE), Map.entry("R", Role.RESULT));
    }

    @Test
    void askingForASizeReadsNoCell() {
        assertThat(AnalysedLoop.of("parfor (i in 1:n) R[i, 1] = nrow(R) + length(R)")
                        .loop()
                        .readsCells("R"))
                .isFalse();
        assertThat(AnalysedLoop.of("parfor (i in 1:n) R[i, 1] = sum(R[i, ])")
                        .loop()
                        .readsCells("R"))
                .isTrue();
    }

    @Test
    void eachTermBecomesAContributionInOrder() {
        AnalysedLoop analysed = AnalysedLoop.of("parfor (i in 1:n) x = k + x - i + n");
        assertThat(contributions(analysed.result())).containsExactly("x LEFT + k", "x RIGHT - i", "x RIGHT + n");
        assertThat(analysed.loop().reductionOp("x")).isEqualTo(BinaryOp.ADD);
    }

    @Test
    void whatAnOuterLoopReducesItsInnerLoopsReduceToo() {
        ParforAnalysis.Result result = AnalysedLoop.of("parfor (i in 1:n) parfor (j in 1:n) R[j, 1] += i")
                .result();
        assertThat(result.loops())
                .extracting(loop -> loop.roles().get("R"))
                .containsExactly(Role.REDUCTION, Role.REDUCTION);
    }

    @Test
    void onlyTheUpdatesInsideTheReducingLoopAreRewritten() {
        ParforAnalysis.Result result = AnalysedLoop.of(
                        "parfor (i in 1:n) { x = 0; x += k; parfor (j in 1:n) x += j }; x += n")
                .result();
        assertThat(result.loops())
                .extracting(loop -> loop.roles().get("x"))
                .containsExactly(Role.PRIVATE, Role.REDUCTION);
        assertThat(contributions(result)).containsExactly("x RIGHT + j");
    }

    @Test
    void aRewrittenLoopIsFoundByItsSpan() {
        ParforAnalysis.Result result = AnalysedLoop.analyse("s = 0 parfor (i in 1:3) s += i parfor (i in 1:3) s += i");
        Statement.Parfor second = (Statement.Parfor) result.program().body().get(2);
        assertThat(result.loop(second)).isSameAs(result.loops().get(1));
    }

    private static List<String> contributions(ParforAnalysis.Result result) {
        List<String> found = new ArrayList<>();
        for (UserFunction function : result.program().functions().values()) {
            Statement.forEach(function.body(), statement -> {
                if (statement instanceof Statement.Contribute update) {
                    found.add(update.target().name() + " " + update.side() + " "
                            + update.op().symbol() + " " + ((Expr.Variable) update.value()).name());
                }
            });
        }
        return found;
    }
}
