package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.callIn;
import static dev.weft.builtin.Calls.cells;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.named;
import static dev.weft.builtin.Calls.numberOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.builtin.Calls;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomBuiltinsTest {
    @Test
    void takesOneSeedUnlessGivenOne() {
        Calls.Context context = new Calls.Context(1);
        callIn(context, "rand", 500, 500);
        callIn(context, "rand", named("sparsity", 0), named("seed", -1));
        callIn(context, "sample", 5, 2, true);
        assertThat(context.seedsTaken).isEqualTo(3);
        callIn(context, "rand", named("seed", 7));
        callIn(context, "sample", 5, 2, 7);
        callIn(context, "sample", 5, 2, true, 7);
        assertThat(context.seedsTaken).isEqualTo(3);
    }

    @Test
    void noTwoStreamsOverlap() {
        double[] first = cells(matrixOf("rand", 400, 400, named("seed", 1)));
        double[] second = cells(matrixOf("rand", 400, 400, named("seed", 2)));
        assertThat(matrixOf("unique", call("cbind", DenseMatrix.column(first), DenseMatrix.column(second)))
                        .rows())
                .isEqualTo(320_000);
    }

    @ParameterizedTest
    @CsvSource({"uniform,3.5,0.75", "normal,0,1", "poisson,4,4"})
    void followsItsLaw(String pdf, double mean, double variance) {
        Matrix drawn = matrixOf("rand", 300_000, 1, 2, 5, named("pdf", pdf), named("lambda", 4));
        assertThat(Arrays.stream(cells(drawn)).average().orElseThrow()).isCloseTo(mean, within(0.02));
        assertThat(numberOf("moment", drawn, 2)).isCloseTo(variance, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.01, 0.1, 0.6, 1})
    void sparsityIsTheShareOfNonZeros(double share) {
        Matrix drawn = matrixOf("rand", 400, 500, 1, 2, share);
        assertThat(drawn.countNonZeros() / 200_000.0).isCloseTo(share, within(0.004));
    }

    @Test
    void aHugeSparseMatrixCostsOnlyItsEntries() {
        Matrix drawn = (Matrix) callIn(new Calls.Context(1), "rand", 100_000, 1_000_000, named("sparsity", 1e-7));
        assertThat(drawn.countNonZeros()).isBetween(9_500L, 10_500L);
    }

    @ParameterizedTest
    @CsvSource({"50,50", "100,30", "1000,200", "10000000000,100", "5,0"})
    void samplesDoNotRepeat(long range, int size) {
        double[] drawn = cells(matrixOf("sample", range, size));
        assertThat(drawn).hasSize(size).doesNotHaveDuplicates();
        assertThat(Arrays.stream(drawn).allMatch(number -> number >= 1 && number <= range && number % 1 == 0))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4,false", "10,false", "4,true"})
    void everyNumberIsAsLikelyInTheLastPlace(int range, boolean repeats) {
        Calls.Context context = new Calls.Context(1);
        int[] counts = new int[range];
        for (int i = 0; i < 300 * range; i++) {
            counts[(int) ((Matrix) callIn(context, "sample", range, 2, repeats)).get(1, 0) - 1]++;
        }
        assertThat(Arrays.stream(counts)).allSatisfy(count -> assertThat(count).isBetween(240, 360));
    }

    @Test
    void refusesImpossibleDraws() {
        assertRefused("6 different", "sample", 5, 6);
        assertRefused("nothing to draw", "sample", 0, 1, true);
        assertRefused("sparsity", "rand", named("sparsity", 1.5));
        assertRefused("gamma", "rand", named("pdf", "gamma"));
        assertRefused("lambda", "rand", named("pdf", "poisson"), named("lambda", 0));
    }
}
