package dev.weft.analysis.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.AnalysedLoop;
import org.junit.jupiter.api.Test;

class LoopReportTest {
    @Test
    void saysWhatEachVariableIs() {
        LoopReport report = LoopReport.of(AnalysedLoop.analyse("""
                X = read("absent.csv")
                R = matrix(0, nrow(X), 1)
                total = 0
                parfor (i in 1:nrow(X)) {
                  x = sum(X[i, ])
                  R[i, 1] = x
                  total = total - x
                }
                parfor (i in 1:nrow(X)) R[i, 1] = R[i + ncol(X), 1]
                parfor (i in 1:nrow(X)) R[as.scalar(X[i, 1]), 1] = i
                parfor (i in 1:9, check = 0) R[1, 1] = i
                parfor (i in 1:9) write(read("in" + i), "out" + i)
                """));
        assertThat(report.refused()).isFalse();
        assertThat(report.text()).isEqualTo("""
                test.dml:4:1: parfor over i: independent
                  i: private, the loop variable
                  x: private
                  R: result
                  total: reduction with +

                test.dml:9:1: parfor over i: checked at run time (may be settled at loop entry)
                  i: private, the loop variable
                  R: result, checked at run time

                test.dml:10:1: parfor over i: checked at run time
                  i: private, the loop variable
                  R: result, checked at run time

                test.dml:11:1: parfor over i: not checked (check=0)
                  i: private, the loop variable
                  R: result, shared between iterations

                test.dml:12:1: parfor over i: checked at run time
                  i: private, the loop variable
                  files: read and written, checked at run time
                """);
    }

    @Test
    void showsARefusalInFull() {
        LoopReport report = LoopReport.of(AnalysedLoop.analyse("""
                A = seq(1, 10)
                parfor (i in 1:9) {
                  A[i, 1] = A[i + 1, 1]
                }
                """));
        assertThat(report.refused()).isTrue();
        assertThat(report.text()).isEqualTo("""
                test.dml:2:1: parfor over i: refused
                  i: private, the loop variable
                  A: result, shared between iterations
                test.dml:2:1: error: this parfor has an anti dependency on A: iteration i = 1 reads A[2, 1], then \
                iteration i = 2 writes it
                  parfor (i in 1:9) {
                  ^^^^^^^^^^^^^^^^^
                test.dml:3:13: note: iteration i = 1 reads here
                    A[i, 1] = A[i + 1, 1]
                              ^^^^^^^^^^^
                test.dml:3:3: note: iteration i = 2 writes here
                    A[i, 1] = A[i + 1, 1]
                    ^^^^^^^
                help: to read the values from before the loop, copy A first and read the copy; \
                if the iterations need each other, use for
                """);
    }

    @Test
    void hidesTemporaries() {
        LoopReport report = LoopReport.of(
                AnalysedLoop.of("parfor (i in 1:n) R[noisy(i), 1] += 1").result());
        assertThat(report.text()).contains("R: reduction with +").doesNotContain("%");
    }
}
