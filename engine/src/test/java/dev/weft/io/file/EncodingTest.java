package dev.weft.io.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.StringValue;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.FileFixture;
import dev.weft.io.coordinate.MatrixMarketReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest extends FileFixture {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkDecides(String name) {
        Charset charset = Charset.forName(name);
        save("f.csv", "\uFEFFMünster\t上\r\n".getBytes(charset));
        assertThat(cells(read("f.csv", "data_type=frame encoding=windows-1252")))
                .isEqualTo("<Münster> <上>");
        save("m", ("\uFEFF" + MatrixMarketReader.BANNER + "\n1 2 1\n1 2 5").getBytes(charset));
        assertThat(cells(read("m", ""))).isEqualTo("0 5");
        save("s.mtd", "\uFEFF{data_type: 'scalar', value_type: 'string'}".getBytes(charset));
        assertThat(read(save("s", "\uFEFFé\n".getBytes(charset)), "")).isEqualTo(new StringValue("é"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE", "GB18030"})
    void theOptionOrASidecarNamesAnyOther(String name) {
        save("f.csv", "é;5 €\n".getBytes(Charset.forName(name)));
        assertThat(cells(read("f.csv", "data_type=frame encoding=" + name))).isEqualTo("<é> <5 €>");
        save("f.csv.mtd", "{data_type: 'frame', encoding: '" + name + "'}");
        assertThat(cells(read("f.csv", ""))).isEqualTo("<é> <5 €>");
    }

    @Test
    void readsAPackedFileOfManyChunks() throws IOException {
        Matrix matrix = random(4000, 10, 1, 1);
        write(matrix, "plain", "format=csv");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content("plain").getBytes(UTF_16));
        }
        assertSameBits(read(save("m.csv.gz", packed.toByteArray()), ""), matrix);
    }

    @Test
    void otherBytesAreRefusedAndTheOptionIsNamed() {
        save("f.csv", "1,2\n3,4\u00A0".getBytes(ISO_8859_1));
        assertThat(readError("f.csv", "")).contains("line 2, column 2", "not UTF-8", "encoding=");
        assertThat(readError("f.csv", "data_type=frame")).contains("line 2, column 2", "not UTF-8", "encoding=");
        assertThat(readError("f.csv", "encoding=ansi")).contains("`encoding` cannot be \"ansi\"");
        assertThat(readError(save("w.csv", "1,2\n".getBytes(UTF_16LE)), "")).contains("encoding=\"UTF-16LE\"");
        byte[] whole = "1,25".getBytes(UTF_16);
        assertThat(readError(save("cut.csv", Arrays.copyOf(whole, whole.length - 1)), ""))
                .contains("is not UTF-16 text");
    }
}
