package dev.weft.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.FileFixture;
import dev.weft.runtime.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GzipTest extends FileFixture {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "text", "mm", "libsvm", "binary"})
    void aNameThatEndsInGzIsPacked(String format) throws IOException {
        Matrix matrix = random(400, 100, 0.9, 1);
        write(matrix, "plain", "format=" + format);
        write(matrix, "m.gz", "format=" + format);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("m.gz")))) {
            assertThat(in.readAllBytes()).isEqualTo(Files.readAllBytes(folder.resolve("plain")));
        }
        assertSameBits(read("m.gz", ""), matrix);
    }

    @Test
    void readsMembersPartsAndPlainTextUnderThatName() throws IOException {
        assertThat(cells(read(save("m.CSV.gz", gzip("a;b\r\n1,5;", "2\r\n")), "")))
                .isEqualTo("1.5 2");
        save("parts/part-0.csv.gz", gzip("1,2\n"));
        save("parts/part-1.csv", "3,4\n");
        assertThat(cells(read("parts", ""))).isEqualTo("1 2 / 3 4");
        assertThat(cells(read(save("plain.csv.gz", "5,6"), ""))).isEqualTo("5 6");
    }

    @Test
    void anErrorNamesTheLineOfTheContent() throws IOException {
        assertThat(readError(save("m.csv.gz", gzip("1,2\n".repeat(200_000) + "3,x\n")), ""))
                .contains("m.csv.gz, line 200001, column 2");
    }

    @Test
    void refusesEveryShortenedOrAlteredFile() throws IOException {
        byte[] whole = gzip("1,2\n3,4\n");
        for (int length = 2; length < whole.length; length++) {
            assertThat(readError(save("m.csv.gz", Arrays.copyOf(whole, length)), ""))
                    .contains("damaged or incomplete");
        }
        whole[whole.length - 6] ^= 1;
        assertThat(readError(save("m.csv.gz", whole), "")).contains("damaged or incomplete");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 30_000})
    void refusesAFileThatIsCutOrDamagedInALaterMember(int rows) throws IOException {
        write(random(rows, 1, 1, 1), "first", "format=csv");
        int first = gzip(content("first")).length;
        byte[] whole = gzip(content("first"), "7\n");
        for (int length = first + 1; length < whole.length; length++) {
            assertThat(readError(save("m.csv.gz", Arrays.copyOf(whole, length)), ""))
                    .contains("damaged or incomplete");
        }
        Matrix padded = (Matrix) read(save("m.csv.gz", Arrays.copyOf(whole, whole.length + 512)), "");
        assertThat(padded.get(rows, 0)).isEqualTo(7);
        whole[first] ^= 1;
        assertThat(readError(save("m.csv.gz", whole), "")).contains("damaged or incomplete");
    }

    @Test
    void refusesAnEmptyPart() throws IOException {
        save("parts/0.csv.gz", gzip("1,2\n"));
        save("parts/1.csv.gz", "");
        assertThat(readError("parts", "")).contains("parts/1.csv.gz: this gzip file is damaged or incomplete");
    }

    @Test
    void stopsUnpackingAtTheLimit() throws IOException {
        InputFile packed = new InputFile(new DataPath("bomb.gz", folder, Folders.ALL), gzip("0".repeat(8 << 20)));
        assertThatThrownBy(() -> Inflated.unpack(packed, 2 << 20))
                .hasMessage("bomb.gz: this gzip file unpacks to more than the limit of 2 MB");
    }

    static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
