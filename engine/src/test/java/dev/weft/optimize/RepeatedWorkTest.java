package dev.weft.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedWorkTest {
    private static final String NEST = "for (i in 1:9) for (j in 1:9) ";
    private static final String FILTER = "removeEmpty(target=X, margin=\"rows\", select=%s)";

    @Test
    void keepsWhatDependsOnlyOnTheInnerLoop() {
        String script = NEST + "{ z = t(A[j, ]); r = cov(v * i, z) / sd(z) }";

        assertThat(Plans.plan(script)).contains("cov(", " / oncePerValue<loop 1>(sd(%t0), j)");
        assertThat(Plans.planOf(script).describe()).anyMatch(line -> line.endsWith("oncePerValue<loop 1> of j"));
    }

    @Test
    void knowsASliceThatAnotherBlockHasTakenByItsPlace() {
        assertThat(Plans.plan(NEST + "{ print(sd(v)); v = A[, j] }")).contains("oncePerValue<loop 1>(sd(v), v)");
        assertThat(Plans.plan(NEST + "{ print(sd(v)); v = A[, i] }")).contains("oncePerValue<loop 2>(sd(v), v)");
        assertThat(Plans.plan(NEST + "{ print(sd(v)); v = A[, i + j] }")).doesNotContain("oncePerValue");
    }

    @Test
    void keepsARegionWholeSoThatItRoundsAlike() {
        assertThat(Plans.plan(NEST + "r = t(X) %*% exp(X %*% (w * j))")).contains("oncePerValue<loop 1>(fused<blocks");
        assertThat(Plans.plan(NEST + "r = sum(exp(A * j) + B[i, ])")).doesNotContain("oncePerValue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (j in 1:9) r = sd(A[, j])",
                NEST + "r = sd(A[, i + j])",
                NEST + "r = sd(A[, j] + rand(rows=100))",
                NEST + "{ r = sd(A[, j]); A = A + 1 }",
                NEST + "{ r = sd(A[, k]); k = k + 1; print(k + r) }",
                NEST + "r = A[j, ]"
            })
    void keepsNothingThatDoesNotComeAgainOrCostsNothing(String script) {
        assertThat(Plans.plan(script)).doesNotContain("oncePerValue");
    }

    @ParameterizedTest
    @ValueSource(strings = {"y == i", "i - 1 == y", "X[, 2] == v[i, 1]", "round(y) == i"})
    void filtersAndCountsByAnIndex(String mask) {
        assertThat(Plans.plan("for (i in 1:9) r = " + FILTER.formatted(mask))).contains("select=byIndex<loop 1>(");
        assertThat(Plans.plan("for (i in 1:9) r = sum(" + mask + ")")).startsWith("r = byIndex<loop 1>(");
        assertThat(Plans.plan("for (i in 1:9) r = " + mask)).startsWith("r = byIndex<loop 1>(");
    }

    @ParameterizedTest
    @ValueSource(strings = {"y != i", "y == k", "y * i == 1", "X == i", "y == y * i", "rev(y == i)"})
    void scansForAnyOtherMask(String mask) {
        assertThat(Plans.plan("for (i in 1:9) r = " + FILTER.formatted(mask))).doesNotContain("byIndex");
    }
}
