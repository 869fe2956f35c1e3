package dev.weft.data.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.Region;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalMatrixTest {
    private static final int SIDE = 400;

    /** Full at the top and nearly empty below, so that its slices differ in format. */
    private static SparseMatrix uneven() {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(SIDE, SIDE, 0);
        for (int row = 0; row < SIDE; row++) {
            for (int col = 0; col < SIDE; col += row < 30 ? 1 : 97) {
                builder.add(row, col, col == 97 ? -0.0 : row + col);
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void slicesAsTheWholeMatrixDoesHoweverItIsCut(boolean sparse) {
        Matrix whole = sparse ? uneven() : uneven().toDense();
        Pieces pieces = new Pieces();
        for (int row = 0; row < SIDE; row += 200) {
            for (int col = 0; col < SIDE; col += 200) {
                Region tile = new Region(row, col, 200, 200);
                pieces.add(tile, whole.slice(tile));
            }
        }
        Matrix sliced = new ExternalMatrix(Shape.of(whole), pieces);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Region region = new Region(
                    random.nextInt(200), random.nextInt(200), 1 + random.nextInt(200), 1 + random.nextInt(200));
            Matrix expected = whole.slice(region);
            Matrix actual = sliced.slice(region);
            assertThat(actual).hasSameClassAs(expected);
            assertThat(Arrays.equals(
                            actual.toDense().copy().array(),
                            expected.toDense().copy().array()))
                    .isTrue();
            assertThat(sliced.get(region.row(), region.col())).isEqualTo(expected.get(0, 0));
        }
    }

    @Test
    void knowsWhatIsMissingAndNeverMakesItUp() {
        Pieces pieces = new Pieces();
        Region held = new Region(2, 0, 3, 4);
        pieces.add(held, DenseMatrix.allocate(3, 4));
        assertThat(pieces.missing(new Region(0, 0, 9, 4)))
                .containsExactly(new Region(0, 0, 2, 4), new Region(5, 0, 4, 4));
        assertThatThrownBy(() -> pieces.slice(new Region(4, 0, 2, 4))).hasMessageContaining("not sent");
        assertThat(pieces.cell(2, 0)).isZero();
        pieces.remove(held);
        assertThatThrownBy(() -> pieces.cell(2, 0)).hasMessageContaining("not sent");
    }
}
