package dev.weft.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.StringValue;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.reorganisation.Binding;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest {
    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    private Matrix join(boolean byRows, Matrix first, double value) {
        Matrix line = Fills.dense(byRows ? 1 : first.rows(), byRows ? first.cols() : 1, value, workspace);
        return byRows
                ? Binding.stacked(List.of(first, line), first.rows() + 1, first.cols(), workspace)
                : Binding.sideBySide(List.of(first, line), first.rows(), first.cols() + 1, workspace);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "true, 7", "false, 1", "false, 7"})
    void aGrowingMatrixIsSeldomCopiedAndKeepsEveryVersion(boolean byRows, int breadth) {
        Matrix grown = Matrix.zeros(byRows ? 0 : breadth, byRows ? breadth : 0);
        List<Matrix> branches = new ArrayList<>();
        int copies = 0;
        for (int step = 0; step < 3000; step++) {
            Matrix next = join(byRows, grown, step);
            copies += step < 600 || next.sharesStorageWith(grown) ? 0 : 1;
            if (step % 500 == 499) {
                branches.add(join(byRows, grown, -1));
            }
            grown = next;
        }
        assertThat(copies).isLessThan(12);
        for (Matrix branch : branches) {
            int length = (int) branch.cells() / breadth;
            for (int i = 0; i < branch.cells(); i++) {
                int line = i / breadth;
                assertThat(byRows ? grown.get(line, i % breadth) : grown.get(i % breadth, line))
                        .isEqualTo(line);
                assertThat(byRows ? branch.get(line, i % breadth) : branch.get(i % breadth, line))
                        .isEqualTo(line == length - 1 ? -1 : line);
            }
        }
    }

    private static Matrix joinOneCell(boolean byRows, Matrix first, int value, Workspace own) {
        DenseMatrix line = DenseMatrix.allocate(byRows ? 1 : first.rows(), byRows ? first.cols() : 1);
        line.array()[value % line.array().length] = value;
        return byRows
                ? Binding.stacked(List.of(first, line), first.rows() + 1, first.cols(), own)
                : Binding.sideBySide(List.of(first, line), first.rows(), first.cols() + 1, own);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nearlyEmptyLinesMakeASparseMatrixThatIsSeldomCopiedAndKeepsEveryVersion(boolean byRows) {
        int breadth = 2000;
        Matrix grown = Matrix.zeros(byRows ? 0 : breadth, byRows ? breadth : 0);
        List<Matrix> versions = new ArrayList<>();
        int copies = 0;
        for (int step = 1; step <= 12_000; step++) {
            Matrix next = joinOneCell(byRows, grown, step, workspace);
            copies += !grown.isSparse() || next.sharesStorageWith(grown) ? 0 : 1;
            if (step % 1000 == 0 || next.isSparse() != grown.isSparse()) {
                Matrix afresh = joinOneCell(byRows, grown, step, new Workspace(new ThreadBudget(1)));
                assertThat(afresh.sparseEntries()).isEqualTo(next.sparseEntries());
                versions.addAll(List.of(next, joinOneCell(byRows, grown, step, workspace)));
            }
            grown = next;
        }
        assertThat(grown.sparseEntries()).isEqualTo(12_000);
        assertThat(copies).isLessThan(20);
        for (Matrix version : versions) {
            int length = (int) (version.cells() / breadth);
            assertThat(version.countNonZeros()).isEqualTo(length);
            assertThat(IntStream.rangeClosed(1, length))
                    .allMatch(step -> step
                            == (byRows
                                    ? version.get(step - 1, step % breadth)
                                    : version.get(step % breadth, step - 1)));
        }
    }

    @Test
    void aMatrixMayGrowBothWays() {
        Matrix grown = Matrix.zeros(1, 1);
        Random random = new Random(1);
        List<Integer> rowSteps = new ArrayList<>(List.of(0));
        List<Integer> colSteps = new ArrayList<>(List.of(0));
        for (int step = 1; step < 400; step++) {
            boolean byRows = step < 200 ? step / 20 % 2 == 0 : random.nextBoolean();
            grown = join(byRows, grown, step);
            (byRows ? rowSteps : colSteps).add(step);
        }
        double[] expected = new double[(int) grown.cells()];
        Arrays.setAll(expected, i -> Math.max(rowSteps.get(i / colSteps.size()), colSteps.get(i % colSteps.size())));
        assertThat(grown.toDense().copy().array()).isEqualTo(expected);
    }

    @Test
    void aLongStringKeepsEveryVersion() {
        StringBuilder expected = new StringBuilder();
        StringValue grown = new StringValue("");
        Map<StringValue, String> branches = new IdentityHashMap<>();
        for (int step = 0; step < 3000; step++) {
            StringValue next = grown.plus("é" + step);
            if (step % 400 == 0) {
                branches.put(grown.plus("!"), expected + "!");
                branches.put(grown, expected.toString());
            }
            expected.append("é").append(step);
            grown = next;
        }
        assertThat(grown.length()).isEqualTo(expected.length());
        assertThat(grown.text()).isEqualTo(expected.toString());
        branches.forEach((branch, text) -> assertThat(branch.text()).isEqualTo(text));
    }
}
