package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that grow in place, or share what a built-in has kept, still behave as copies. */
class SharedStorageTest {
    private static final String GROWN = """
            M = matrix(0, 0, 4); W = matrix(0, 4, 0); F = as.frame(M)
            for (i in 1:300) { r = matrix(i, 1, 4); M = rbind(M, r); W = cbind(W, t(r)); F = rbind(F, as.frame(r)) }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            A = rbind(M, r); B = rbind(M, -r); A[1, 1] = 0; M[2, 1] = 0; print(sum(A) - sum(M)); print(sum(B) - sum(M))  @ 1201.0 -1198.0
            A = cbind(W, t(r)); W[1, 1] = 0; W = W * 2; print(sum(A)); print(sum(W))                                     @ 181800.0 361198.0
            L = list(M); M = rbind(M, r); M[1, 1] = 0; print(sum(as.matrix(L[1])))                                       @ 180600.0
            R = matrix(0, 50, 1); parfor (i in 1:50, par=2) { A = rbind(M, r * i); A[1, 1] = 0; R[i, 1] = sum(A) - sum(M) } print(sum(R)) @ 1529950.0
            print(sum(W %*% M == t(M) %*% t(W))); print(sum(sqrt(W)) == sum(sqrt(t(M))))                                 @ 16.0 TRUE
            G = rbind(F, F[1, ]); H = rbind(F, F[2, ]); G[1, 1] = 0; F[3, 1] = 0; print(sum(as.matrix(G))); print(sum(as.matrix(H))) @ 180603.0 180608.0
            [X, meta] = transformencode(target=F, spec='{ids: true, recode: [1]}'); print(nrow(X)); print(sum(X))        @ 300 180600.0
            S = diag(seq(1, 200)); T = matrix(S, 400, 100); T[1, 1] = 0; S[2, 2] = 0; print(sum(S)); print(sum(T))       @ 20098.0 20099.0
            s = '{ids: true, recode: [1]}'; [X, meta] = transformencode(target=F[1:2, 1], spec=s); for (i in 1:2) { print(sum(transformapply(target=F[2, 1], spec=s, meta=meta))); meta[1, 1] = '2·1'; meta[2, 1] = '1·2' } @ 2.0 1.0
            """)
    void prints(String script, String expected) {
        Outcome outcome = Outcome.of(Outcome.PROJECT, "-s", GROWN + script);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().strip().replace('\n', ' ')).isEqualTo(expected);
    }
}
