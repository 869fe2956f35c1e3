package dev.weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damages good files at random. A reader may take the result or refuse it, but only with a {@link ScriptError}. */
class ReaderFuzzTest extends FileFixture {
    private static final int ROUNDS = Integer.getInteger("weft.fuzz.rounds", 500);
    private static final List<String> SPLINTERS = List.of(
            "",
            "",
            ",",
            ";",
            "\t",
            " ",
            "\n",
            "\r",
            "\"",
            ".",
            "-",
            "e",
            "0",
            "7",
            ":",
            "%",
            "#",
            "NA",
            "x",
            "\0",
            "\377",
            "{",
            "[",
            "]",
            "}",
            "99999999999",
            "1e999",
            "-1",
            "null",
            "sep=;\n");

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        Title\\na,b,c\\n1.5,2,-3\\n4,"5",6e2\\n  => format=csv
        1,5;2\\n;4\\n                            => format=csv fill=TRUE header=TRUE
        1\\n2\\n                                 => format=csv default=NaN cols=1
        a,b\\n"x y",1\\nz,2.5\\n                 => format=csv data_type=frame header=TRUE schema=string,double
        a\\n\\nb\\n                              => format=csv data_type=frame
        1 1 5\\n2 3 -1e3\\n                      => rows=2 cols=3
        1 1 "a b"\\n2 2 7\\n                     => rows=2 cols=2 data_type=frame schema=string,int
        1 1:0.5 3:2\\n-1 2:4\\n                  => format=libsvm rows=2 cols=3
        %%MatrixMarket matrix coordinate real symmetric\\n3 3 2\\n1 1 2\\n3 1 7\\n => format=mm
        %%MatrixMarket matrix array real skew-symmetric\\n3 3\\n1\\n2\\n3\\n       => format=mm
        17\\n                                    => data_type=scalar value_type=int
        """)
    void aDamagedFileGivesAValueOrAScriptError(String content, String options) {
        fuzz("m", "m", content.translateEscapes(), options);
    }

    @Test
    void soDoesADamagedSidecar() {
        save("m", "a,b\n1,2\n");
        fuzz(
                "m",
                "m.mtd",
                "{\"data_type\":\"frame\",\"format\":\"csv\",\"rows\":1,\"sep\":\",\",\"header\":true,\"schema\":\"FP64,INT64,\",\"naStrings\":[\"x\"]}",
                "");
    }

    @ParameterizedTest
    @CsvSource({"m,matrix", "m,frame", "m.gz,matrix"})
    void soDoesADamagedBinaryOrGzipFile(String name, String type) throws IOException {
        Value value = read(save("t.csv", "1,0,0\\n0,0,2.5"), "data_type=" + type);
        write(value, name, "format=binary");
        fuzz(name, name, new String(Files.readAllBytes(folder.resolve(name)), ISO_8859_1), "");
    }

    private void fuzz(String path, String damagedFile, String good, String options) {
        SplittableRandom random = new SplittableRandom(good.hashCode());
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder text = new StringBuilder(good);
            for (int edits = round == 0 ? 0 : random.nextInt(1, 5); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                text.replace(at, at + random.nextInt(4), SPLINTERS.get(random.nextInt(SPLINTERS.size())));
            }
            save(damagedFile, text.toString().getBytes(ISO_8859_1));
            try {
                read(path, options);
            } catch (ScriptError e) {
                assertThat(e.getMessage()).containsAnyOf("m:", "m,", "m.mtd", "m.gz");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("reading " + text, e);
            }
        }
        assertThat(refused).as("how many were refused").isBetween(1, ROUNDS - 1);
    }
}
