package dev.weft.io.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.io.FileFixture;
import dev.weft.io.IndexedFile;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryFileTest extends FileFixture {
    @ParameterizedTest
    @ValueSource(doubles = {1, 0.3, 0.08})
    void readsWholeOrATileAlone(double density) {
        DenseMatrix matrix = random(1100, 900, density, 1);
        matrix.set(3, 3, -0.0);
        write(density < 0.1 ? matrix.toSparse() : matrix, "m", "format=binary");
        assertSameBits(read("m", ""), matrix);
        SplittableRandom random = new SplittableRandom(2);
        try (IndexedFile file = open("m")) {
            for (int round = 0; round < 25; round++) {
                int split = file.index().tileAt(round * random.nextInt(45), round * random.nextInt(37));
                assertSameBits(
                        file.load(split),
                        matrix.slice(file.index().splits().get(split).region()));
            }
        }
    }

    @Test
    void readsAFrameOfSeveralTiles() {
        Frame frame = new Frame(40_000, List.of("id", "name"), List.of(ValueType.INT, ValueType.STRING));
        for (int r = 0; r < frame.rows(); r++) {
            frame.set(r, r % 2, new IntValue(r));
        }
        write(frame, "f", "format=binary");
        Frame back = (Frame) read("f", "");
        assertThat(back.names()).containsExactly("id", "name");
        assertThat(cells(back)).isEqualTo(cells(frame));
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

    private IndexedFile open(String name) {
        return IndexedFile.open(
                new DataPath(name, folder.resolve(name), Folders.ALL), new FileOptions(), 0, script.workspace());
    }
}
