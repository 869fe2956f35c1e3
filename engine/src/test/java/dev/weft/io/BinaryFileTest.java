package dev.weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.IntValue;
import dev.weft.data.Matrix;
import dev.weft.data.Region;
import dev.weft.data.SparseMatrix;
import dev.weft.data.ValueType;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryFileTest extends FileFixture {
    @ParameterizedTest
    @ValueSource(doubles = {1, 0.3, 0.08})
    void readsAnyRegion(double density) {
        DenseMatrix matrix = random(1100, 900, density, 1);
        matrix.set(3, 3, -0.0);
        write(density < 0.1 ? matrix.toSparse() : matrix, "m", "format=binary");
        SplittableRandom random = new SplittableRandom(2);
        try (BinaryFile file = open("m")) {
            for (int round = 0; round < 25; round++) {
                int row = round == 0 ? 0 : random.nextInt(1100);
                int col = round == 0 ? 0 : random.nextInt(900);
                Region region = new Region(
                        row, col, random.nextInt(1101 - row), round % 5 == 4 ? 1 : random.nextInt(901 - col));
                Matrix expected = matrix.slice(region);
                Grid slice = file.read(region, script.workspace());
                assertSameBits(slice, expected);
                assertThat(slice instanceof SparseMatrix)
                        .isEqualTo(Matrix.prefersSparse(region.rows(), region.cols(), expected.countNonZeros()));
            }
        }
    }

    @Test
    void readsARegionOfAFrame() {
        Frame frame = new Frame(40_000, List.of("id", "name"), List.of(ValueType.INT, ValueType.STRING));
        for (int r = 0; r < frame.rows(); r++) {
            frame.set(r, r % 2, new IntValue(r));
        }
        write(frame, "f", "format=binary");
        try (BinaryFile file = open("f")) {
            Frame slice = (Frame) file.read(new Region(16_383, 1, 3, 1), script.workspace());
            assertThat(slice.names()).containsExactly("name");
            assertThat(cells(slice)).isEqualTo("<16383> / null / <16385>");
        }
    }

    @Test
    void aRegionNeedsNoneOfTheOtherTiles() throws IOException {
        DenseMatrix matrix = random(600, 600, 1, 3);
        write(matrix, "m", "format=binary");
        byte[] bytes = Files.readAllBytes(folder.resolve("m"));
        Tiling tiling = Tiling.of(matrix);
        int endOfFirstTile = BinaryLayout.HEADER_BYTES + (int) tiling.tile(0).cells() * Double.BYTES;
        Arrays.fill(bytes, endOfFirstTile, BinaryLayout.HEADER_BYTES + 600 * 600 * Double.BYTES, (byte) 0);
        try (BinaryFile file = open(save("m", bytes))) {
            assertSameBits(file.read(tiling.tile(0), script.workspace()), matrix.slice(tiling.tile(0)));
            assertThatThrownBy(() -> file.read(new Region(599, 599, 1, 1), script.workspace()))
                    .hasMessageContaining("fails its checksum");
        }
    }

    @Test
    void noticesAnyChangedByteAndAnyCut() throws IOException {
        byte[] good = versionOne("matrix");
        for (int at = 0; at < good.length; at++) {
            byte[] changed = good.clone();
            changed[at] ^= 0x40;
            assertThat(readError(save("m", changed), "format=binary"))
                    .containsAnyOf("damaged", "version", "not a file in");
            assertThat(readError(save("m", Arrays.copyOf(good, at)), "format=binary"))
                    .containsAnyOf("damaged", "not a file in");
        }
    }

    @Test
    void aHeaderCannotClaimMoreThanTheFileHolds() throws IOException {
        byte[] bytes = versionOne("matrix");
        ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(16, 2_000_000_000)
                .putInt(20, 2_000_000_000);
        assertThat(readError(save("m", bytes), "")).contains("too short for its size");
    }

    /** These files stand for those that users keep. Never write them again. */
    @Test
    void opensFilesOfVersionOne() throws IOException {
        assertThat(cells(read(save("m", versionOne("matrix")), ""))).isEqualTo("1.5 -0 0 / NaN 4 0 / 0 0 Infinity");
        Frame frame = (Frame) read(save("f", versionOne("frame")), "");
        assertThat(frame.names()).containsExactly("name", "größe", "count", "ripe");
        assertThat(cells(frame)).isEqualTo("<fig> 0.25 -3 TRUE / null null null null");
    }

    private byte[] versionOne(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-1-" + name + ".bin")) {
            return in.readAllBytes();
        }
    }

    private BinaryFile open(String name) {
        return BinaryFile.open(new DataPath(name, folder.resolve(name), Folders.ALL));
    }
}
