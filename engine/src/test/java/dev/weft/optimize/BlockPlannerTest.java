package dev.weft.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.optimize.inline.InlineSmallFunctions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockPlannerTest {
    @Test
    void fusesAChainAcrossStatementsWithItsAggregate() {
        assertThat(Plans.plan("d = A - B; r = sum(d * d + 1)"))
                .matches("r = fused\\{(%c\\d) = A - B; sum\\(\\1 \\* \\1 \\+ 1\\)}");
    }

    @Test
    void storesAStepThatIsAlsoUsedOutsideItsChain() {
        assertThat(Plans.plan("d = A - B; r = (d + 1) %*% d"))
                .isEqualTo("%t0 = fused{A - B}; r = fused{%t0 + 1} %*% %t0");
    }

    @Test
    void computesACommonSubexpressionOnce() {
        assertThat(Plans.plan("r = (A %*% B) * (A %*% B)")).containsOnlyOnce("%*%");
    }

    @Test
    void neverSharesADraw() {
        assertThat(Plans.plan("r = rand(rows=2) - rand(rows=2)")).isEqualTo("r = rand(rows=2) - rand(rows=2)");
    }

    @Test
    void computesAnUnusedValueSinceItMayFail() {
        assertThat(Plans.plan("s = A[k, ]; r = A + 1")).contains("A[k, ]");
    }

    @Test
    void readsTheMatrixOnceForAGradient() {
        assertThat(Plans.plan("p = 1 / (1 + exp(-(X %*% w))); r = t(X) %*% (p - y)"))
                .isEqualTo("r = fused<blocks of 608 rows>{t(X) %*% (1 / (1 + exp(-(X %*% w))) - y)}");
    }

    @Test
    void cutsSparseLabelsAlongWithADensePrediction() {
        assertThat(Plans.plan("r = t(X) %*% (exp(X %*% W) - Y)"))
                .isEqualTo("r = fused<blocks of 512 rows>{t(X) %*% (exp(X %*% W) - Y)}");
        assertThat(Plans.plan("r = t(X) %*% (exp(X %*% W) * Y)")).startsWith("r = t(X) %*% ");
    }

    @Test
    void givesARegionAnOutputForEachValueThatIsReadOutsideIt() {
        assertThat(Plans.plan("p = exp(X %*% w); r = (t(X) %*% p) / sum(p)"))
                .matches(
                        "\\[(%t0.0), (%t0.1)] = fused<blocks.*t\\(X\\) %\\*% (%c\\d), sum\\(\\3\\)}; r = fused\\{\\1 / \\2}");
    }

    @Test
    void describesEachOperatorWithItsShapeMemoryAndPlace() {
        assertThat(Plans.planOf("g = t(X) %*% exp(X %*% w); r = t(g) + colSums(X[1:9000, ] * y[1:9000, ])")
                        .describe())
                .containsExactly(
                        "%1 = X[1:9000, ]  # 9000 x 50, 3.43 MB, interpreter",
                        "%2 = y[1:9000, ]  # 9000 x 1, 70.3 KB, interpreter",
                        "%3 = X %*% w  # 20000 x 1, not stored, region 1 on strips, in blocks of 640 rows",
                        "%4 = exp(%3)  # 20000 x 1, not stored, region 1 on strips, in blocks of 640 rows",
                        "%5 = t(X) %*% %4  # 50 x 1, 400 B, region 1 on strips, in blocks of 640 rows",
                        "%6 = %1 * %2  # 9000 x 50, not stored, region 2 on strips",
                        "%7 = colSums(%6)  # 1 x 50, 400 B, region 2 on strips, as a product with the weights",
                        "%8 = t(%5)  # 1 x 50, 400 B, interpreter",
                        "%9 = %8 + %7  # 1 x 50, 400 B, region 3 on strips",
                        "r = %9");
    }

    @Test
    void doesNotCutASmallMatrixOrASinglePass() {
        assertThat(Plans.plan("r = t(A) %*% exp(A %*% v)")).doesNotContain("blocks");
        assertThat(Plans.plan("r = exp(X %*% w)")).doesNotContain("blocks");
    }

    @Test
    void doesNotFuseRowsAcrossAValueThatNeedsThemAll() {
        assertThat(Plans.plan("p = X %*% w; r = t(X) %*% (p / sum(p))")).doesNotContain("blocks");
    }

    @Test
    void hoistsOutOfTheOutermostLoopThatAllowsIt() {
        assertThat(Plans.plan("for (i in 1:9) for (j in 1:9) r = sqrt(A) * j + exp(B * i)"))
                .isEqualTo("r = fused{once<loop 1>(fused{sqrt(A)}) * j + once<loop 2>(fused{exp(B * i)})}");
    }

    @Test
    void hoistsNothingThatChangesOrDraws() {
        assertThat(Plans.plan("for (i in 1:9) { r = sqrt(A); A = r + 1 }")).doesNotContain("once");
        assertThat(Plans.plan("for (i in 1:9) r = sqrt(rand(rows=9))")).doesNotContain("once");
    }

    @Test
    void laysOutTheColumnsOfAMatrixThatTheLoopOnlyReads() {
        assertThat(Plans.plan("for (i in 1:9) r = X[, i]")).isEqualTo("r = byColumns<loop 1>(X[, i])");
    }

    @Test
    void leavesTheColumnsOfAMatrixThatTheLoopWrites() {
        assertThat(Plans.plan("for (i in 1:9) X[, i] = X[, 1]")).doesNotContain("byColumns");
    }

    private static String inlined(String script) {
        return Plans.text(InlineSmallFunctions.in(Plans.program(script)).body());
    }

    @Test
    void inlinesASmallFunctionInALoop() {
        assertThat(inlined("f = function(int n) return (int m) { m = n + 1 } for (i in 1:9) r = f(i)"))
                .contains("%0f.m = %0f.n + 1")
                .doesNotContain("f(n=");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f = function(int n) return (int m) { m = n + 1 } r = f(1)",
                "f = function(int n) return (int m) { m = 0; if (n > 0) m = f(n - 1) } for (i in 1:9) r = f(i)",
                "f = function(int n) return (int m) { if (n > 0) m = 1 } for (i in 1:9) r = f(i)",
                "f = function(int n) return (int m) { m = n; print(n) } for (i in 1:9) r = time() + f(i)"
            })
    void keepsACallOutsideLoopsRecursiveOrUnsafeToMove(String script) {
        assertThat(inlined(script)).contains("f(n=");
    }
}
