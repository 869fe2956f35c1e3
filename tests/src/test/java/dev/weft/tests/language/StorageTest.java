package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.Storage;
import dev.weft.exec.Script;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Source;
import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts on a storage that the engine has never heard of, with more rows or columns than an int can count. */
class StorageTest {
    private static final long LONG_SIDE = 5_000_000_000L;

    /** The cell that a script calls {@code X[i, j]} holds 10 i + j. */
    private static final class Formula implements Storage {
        @Override
        public Matrix slice(Region region) {
            DenseMatrix cells = DenseMatrix.allocate(region.rows(), region.cols());
            for (int r = 0; r < cells.rows(); r++) {
                for (int c = 0; c < cells.cols(); c++) {
                    cells.set(r, c, (double) (10 * (region.top() + r + 1) + region.left() + c + 1));
                }
            }
            return cells;
        }

        @Override
        public String place() {
            return "a formula";
        }
    }

    @Test
    void sizesAreLongs() {
        String sizes = "print(nrow(X)); print(ncol(X)); print(length(X))";

        assertThat(lines(LONG_SIDE, 3, sizes)).containsExactly("5000000000", "3", "15000000000");
        assertThat(lines(3, LONG_SIDE, sizes)).containsExactly("3", "5000000000", "15000000000");
    }

    @Test
    void aBlockThatIsPlannedForExactShapesKnowsThem() {
        assertThat(lines(LONG_SIDE, 3, "Y = matrix(1, 1000, 1000); if (time() > 0) { print(nrow(X) + sum(Y + Y)) }"))
                .containsExactly("5.002E9");
    }

    @Test
    void slicesMayLieAnywhere() {
        assertThat(lines(LONG_SIDE, 3, """
                        last = function(matrix[double] M) return (matrix[double] row) {
                          if (nrow(M) > 1) { row = M[nrow(M), ] } else { row = M[1, ] }
                        }
                        print(as.integer(as.scalar(X[4294967297, 2])))
                        print(as.integer(sum(X[3000000001:3000000002, 2:3])))
                        print(as.integer(sum(last(X))))
                        """)).containsExactly("42949672972", "120000000070", "150000000006");
        assertThat(lines(3, LONG_SIDE, "print(as.integer(sum(X[, 4294967297])))"))
                .containsExactly("12884901951");
    }

    @ParameterizedTest
    @ValueSource(strings = {"for", "parfor"})
    void soMayThoseOfLoopsThatRunLongEnoughToBeCompiled(String loop) {
        assertThat(lines(LONG_SIDE, 3, """
                        cells = 0
                        rows = 0
                        LOOP (i in 4294960001:4294980000) { cells += as.scalar(X[i, 2]) - 10 * i }
                        LOOP (i in 4294960001:4294980000) { rows += sum(X[i, ]) - 30 * i }
                        print(cells + " " + rows)
                        """.replace("LOOP", loop))).containsExactly("40000.0 120000.0");
    }

    @Test
    void whatNeedsAllCellsLoadsThemIfTheyFit() {
        assertThat(lines(2, 3, "print(sum(t(X) %*% X)); X[1, 1] = 0; print(sum(X))"))
                .containsExactly("5652.0", "91.0");
    }

    @Test
    void errorsNameTheTrueSizes() {
        assertThat(run(LONG_SIDE, 3, "print(sum(X))").error())
                .contains("test.dml:1:11", "all of a 5000000000 x 3 matrix", "it lies in a formula", "X[from:to, ]");
        assertThat(run(LONG_SIDE, 3, "print(sum(X[5000000001, ]))").error())
                .contains("out of bounds for a 5000000000 x 3 matrix", "from 1 to 5000000000");
        assertThat(run(LONG_SIDE, 3, "print(sum(X[, 1]))").error())
                .contains("test.dml:1:", "a side of 5000000000 is past the limit");
        assertThat(run(LONG_SIDE, 3, "X[4294967297, 1] = 0; print(sum(X[1, ]))").error())
                .contains("test.dml:1:", "a side of 5000000000 is past the limit");
    }

    private static List<String> lines(long height, long width, String text) {
        Engine.Transcript transcript = run(height, width, text);
        assertThat(transcript.error()).isEmpty();
        return transcript.lines();
    }

    private static Engine.Transcript run(long height, long width, String text) {
        ScriptSetup plain = ScriptSetup.of(Outcome.PROJECT, Map.of());
        ScriptSetup setup = new ScriptSetup(
                Outcome.PROJECT, Map.of(), plain.folders(), Set.of("X"), Set.of(), plain.functions(), plain.library());
        try (Engine engine = new Engine(2)) {
            return engine.run(
                    Script.compile(new Source("test.dml", text), setup),
                    Map.of("X", new ExternalMatrix(new Shape(height, width), new Formula())),
                    settings -> settings);
        }
    }
}
