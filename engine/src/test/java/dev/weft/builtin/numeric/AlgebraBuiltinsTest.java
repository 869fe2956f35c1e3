package dev.weft.builtin.numeric;

import static dev.weft.builtin.Calls.assertCells;
import static dev.weft.builtin.Calls.assertNear;
import static dev.weft.builtin.Calls.assertRefused;
import static dev.weft.builtin.Calls.call;
import static dev.weft.builtin.Calls.cells;
import static dev.weft.builtin.Calls.column;
import static dev.weft.builtin.Calls.matrix;
import static dev.weft.builtin.Calls.matrixOf;
import static dev.weft.builtin.Calls.numberOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.Calls;
import dev.weft.builtin.Samples;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlgebraBuiltinsTest {
    private static final Matrix SYMMETRIC = matrix("6 2 1; 2 5 -1; 1 -1 4");
    private static final Matrix SINGULAR = matrix("1 2; 2 4");

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 70})
    void solvesAndInverts(int side) {
        Matrix general = Samples.NORMAL.matrix(side, side);
        Matrix x = Samples.NORMAL.matrix(side, 2);
        Matrix tall = Samples.NORMAL.matrix(2 * side, side);
        Matrix symmetric = times(general, transposed(general));
        Matrix indefinite = Samples.of(side, side, (r, c) -> r == c ? 1 : general.get(r, c) + general.get(c, r));
        for (Matrix a : List.of(general, tall, times(transposed(tall), tall), indefinite)) {
            assertNear(call("solve", a, times(a, x)), x);
        }
        assertNear(times(general, matrixOf("inv", general)), identity(side));
        Matrix normal = times(transposed(tall), tall);
        assertNear(times(normal, matrixOf("inv", normal)), identity(side));
        Matrix lower = matrixOf("cholesky", symmetric);
        assertNear(times(lower, transposed(lower)), symmetric);
        assertCells(call("lower.tri", lower, true, true), lower);
    }

    @Test
    void aTallSystemGivesLeastSquares() {
        assertNear(call("solve", matrix("1 1; 1 2; 1 3"), column("2 3 7")), column("-1 2.5"));
    }

    @Test
    void luPivotsOnTheLargestCell() {
        Matrix a = matrix("1 4 3; 3 1 5; 7 2 1");
        List<Matrix> factors = factors("lu", a);
        assertCells(factors.get(0), "0 0 1; 1 0 0; 0 1 0");
        assertNear(times(factors.get(1), factors.get(2)), times(factors.get(0), a));
        assertCells(call("diag", factors.get(1)), column("1 1 1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 2; 3 5; 4 1", "1 2 7; 3 5 1", "0 2 1; 0 5 1; 0 1 3", "0 0; 0 0", "4"})
    void qrAndSvdRebuildTheirInput(String cells) {
        Matrix a = matrix(cells);
        List<Matrix> qr = factors("qr", a);
        Matrix rebuilt = qr.get(1);
        for (int k = Math.min(a.rows(), a.cols()) - 1; k >= 0; k--) {
            Matrix v = qr.get(0).slice(new Region(0, k, a.rows(), 1));
            double length = times(transposed(v), v).get(0, 0);
            Matrix reflection = Samples.of(
                    a.rows(),
                    a.rows(),
                    (r, c) -> (r == c ? 1 : 0) - (length == 0 ? 0 : 2 * v.get(r, 0) * v.get(c, 0) / length));
            rebuilt = times(reflection, rebuilt);
        }
        assertNear(rebuilt, a);

        List<Matrix> svd = factors("svd", a);
        assertNear(times(times(svd.get(0), svd.get(1)), transposed(svd.get(2))), a);
        Matrix values = matrixOf("diag", svd.get(1));
        assertThat(values.rows()).isEqualTo(Math.min(a.rows(), a.cols()));
        assertCells(call("order", values, 1, true), values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"6 2 1; 2 5 -1; 1 -1 4", "1 2; 2 4", "0 0; 0 0", "-3"})
    void eigenvaluesAscend(String cells) {
        Matrix a = matrix(cells);
        List<Matrix> eigen = factors("eigen", a);
        Matrix vectors = eigen.get(1);
        assertThat(cells(eigen.get(0))).isSorted();
        assertNear(times(times(vectors, matrixOf("diag", eigen.get(0))), transposed(vectors)), a);
        assertNear(times(transposed(vectors), vectors), identity(a.rows()));
    }

    @Test
    void nanSpreadsThroughASolve() {
        assertThat(matrixOf("solve", matrix("NaN 1; 1 2"), column("1 1")).get(0, 0))
                .isNaN();
    }

    @Test
    void traceSumsTheDiagonal() {
        assertThat(numberOf("trace", SYMMETRIC)).isEqualTo(15);
    }

    @Test
    void refusesWhatHasNoAnswer() {
        assertRefused("singular", "solve", SINGULAR, column("1 2"));
        assertRefused("singular", "solve", Samples.of(70, 70, (r, c) -> 2), Matrix.zeros(70, 1));
        assertRefused("singular", "solve", matrix("1 0; 2 0; 3 0"), column("1 2 3"));
        assertRefused("singular", "inv", SINGULAR);
        assertRefused("singular", "lu", SINGULAR);
        assertRefused("square or tall", "solve", matrix("1 2"), column("1"));
        assertRefused("dimensions", "solve", SYMMETRIC, column("1 2"));
        assertRefused("positive definite", "cholesky", matrix("1 2; 2 1"));
        assertRefused("symmetric", "cholesky", matrix("4 1; 0 4"));
        assertRefused("finite", "svd", matrix("NaN 1; 0 4"));
        assertRefused("square", "trace", column("1 2"));
        assertRefused("at least one cell", "eigen", Matrix.zeros(0, 0));
    }

    private static List<Matrix> factors(String builtin, Matrix a) {
        return ((ListValue) call(builtin, a))
                .entries().stream().map(Matrix.class::cast).toList();
    }

    private static Matrix times(Matrix a, Matrix b) {
        return Samples.of(
                a.rows(),
                b.cols(),
                (r, c) -> IntStream.range(0, a.cols())
                        .mapToDouble(k -> a.get(r, k) * b.get(k, c))
                        .sum());
    }

    private static Matrix transposed(Matrix a) {
        return Samples.of(a.cols(), a.rows(), (r, c) -> a.get(c, r));
    }

    private static Matrix identity(int side) {
        return Samples.of(side, side, (r, c) -> r == c ? 1 : 0);
    }

    @Test
    void determinantHasTheSignOfItsRowSwaps() {
        assertThat(Calls.numberOf("det", matrix("1 2; 3 4"))).isBetween(-2 - 1e-12, -2 + 1e-12);
        assertThat(Calls.numberOf("det", matrix("0 1 0; 0 0 1; 5 0 0"))).isEqualTo(5);
        assertThat(call("det", matrix("1 2; 2 4"))).isEqualTo(new DoubleValue(0));
        assertRefused("square", "det", matrix("1 2"));
    }

    @Test
    void squareRootIsTheSymmetricOne() {
        assertNear(call("sqrtMatrixJava", matrix("5 4; 4 5")), matrix("2 1; 1 2"));
        assertRefused("semi-definite", "sqrtMatrixJava", matrix("1 2; 2 1"));
    }
}
