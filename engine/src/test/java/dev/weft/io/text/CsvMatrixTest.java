package dev.weft.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.io.FileFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvMatrixTest extends FileFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,2,-3\n4,5.25,600\n",
                "\uFEFF1.5,2,-3\r\n4,5.25,600\r\n\r\n\r\n",
                "1.5,2,-3\r4,5.25,600",
                "\n\n1.5,2,-3\n   \n,,\n4,5.25,600\n,,\n",
                " 1.5 ,\t2,\u00A0-3\n+4, \"5.25\" ,\" 6e2\"\n",
                "1.5,2,-3,\n4,5.25,600,\n",
                "a,b,c,,\n1.5,2,-3,,\n4,5.25,600,,\n",
                "1.5;2;-3\n4;5.25;600\n",
                "Länge;Breite;Höhe\n1,5;2;-3\n4;5,25;6,0E+2\n",
                "1.5\t2\t-3\n4\t5.25\t600\n",
                "1,5\t2\t-3\n4\t5,25\t600\n",
                "\"1,5\",2,-3\n4,\"5,25\",600\n",
                "sep=;\na;b;c\n1,5;2;-3\n4;5,25;600\n",
                "Plants, by size, spring\n\nx;y;z\n1,5;2;-3\n4;5,25;600\n",
                "Plants; measured in 2024,,\n,,\nx,y,z\n1.5,2,-3\n4,5.25,600\n",
                "# Exported\n2024-05-01\n1.5,2,-3\n4,5.25,600\n",
                "\"width\n(mm)\",\"a;b\",c\n1.5,2,-3\n4,5.25,600\n",
                "RI,Na,Inf\n1.5,2,-3\n4,5.25,600\n"
            })
    void readsAFileAsPeopleSaveIt(String content) {
        assertThat(cells(read(save("m.CSV", content), ""))).isEqualTo("1.5 2 -3 / 4 5.25 600");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        na,NAN\\n-inf,+Infinity        =>                      => NaN NaN / -Infinity Infinity
        1,,3\\n,,\\n4,5,               => fill=TRUE            => 1 0 3 / 0 0 0 / 4 5 0
        ,\\n1,\\n3,4                   => default=-1           => -1 -1 / 1 -1 / 3 4
        Title,\\n,\\n1,\\n3,4          => fill=TRUE            => 1 0 / 3 4
        x\\n1\\n\\n3\\n\\n             => default=NaN          => 1 / NaN / 3
        x\\n1\\n\\n3\\n                =>                      => 1 / 3
        ?,?\\n1,?                      => naStrings=?          => NaN NaN / 1 NaN
        1,-999                         => naStrings=-999       => 1 NaN
        2019,2020\\n1,2                => header=TRUE          => 1 2
        Title\\n\\na,b\\n1,2           => header=TRUE          => 1 2
        1::2\\n3::4                    => sep=::               => 1 2 / 3 4
        1\\s2\\n3\\s4\\s               => sep=\\s              => 1 2 / 3 4
        price\\n1,5\\n2,25             => sep=;                => 1.5 / 2.25
        Counts\\n1,5\\n2,25            => sep=,                => 1 5 / 2 25
        1.234;5.678                    => sep=;                => 1.234 5.678
        1.234;5.678                    => dec=.                => 1.234 5.678
        1,234;5,678                    =>                      => 1.234 5.678
        1.234\\t5.678                  =>                      => 1.234 5.678
        .5,5.,1E-2                     =>                      => 0.5 5 0.01
        """)
    void followsItsOptions(String content, String options, String expected) {
        assertThat(cells(read(save("m.csv", content), options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        1,2,3\\n4,,6               =>               => m.csv, line 2, column 2: this field is empty => fill=TRUE
        1,2,\\n4,5,6               =>               => line 1, column 3: this field is empty        => default=NaN
        a,b,c\\n1,2,\\n4,5,        =>               => line 2, column 3: this field is empty        => default=NaN
        1,\\n2,3                   => fill=FALSE default=0 => line 1, column 2: this field is empty => fill=TRUE
        1,2,3\\r\\n\\r\\n4,5       => fill=TRUE     => line 3: expected 3 fields, as on line 1, but found 2 => same number
        1,2\\n4,5,6                =>               => line 2: expected 2 fields                    => same number
        1,2x7,3\\n4,5,6            =>               => line 1, column 2: "2x7" is not a number      => header=TRUE
        2x7\\n3                    =>               => line 1, column 1: "2x7" is not a number      => header=TRUE
        x\\nN/A\\n3                =>               => line 2, column 1: "N/A" is not a number      => naStrings="N/A"
        $5,$6\\n1,2                =>               => line 1, column 1: "$5" is not a number       => currency
        a,b\\n1,2                  => header=FALSE  => line 1, column 1: "a" is not a number        => header=TRUE
        1,2\\nTotal,2              =>               => line 2, column 1: "Total" is not a number    => frame
        1,2d                       =>               => column 2: "2d" is not a number               => correct it
        1,0x1p3                    =>               => column 2: "0x1p3" is not a number            => correct it
        1|2|3\\n4|5|6              =>               => line 1, column 1: "1|2|3" is not a number    => sep=
        1;1.234,5                  =>               => column 2: "1.234,5" is not a number          => thousands
        1,5;2\\n12.000;7           =>               => line 2, column 1: "12.000" and "1,5" (m.csv, line 1, column 1) mix => one decimal mark
        0.5,"12,000"               =>               => line 1, column 2: "12,000" and "0.5"         => thousands
        1;2\\n12.000;7             =>               => line 2, column 1: "12.000" could have        => dec="."
        1\\t12,000                 =>               => line 1, column 2: "12,000" could have        => dec=","
        price\\n1,5\\n2,25         =>               => line 2: this line has 2 fields under 1 name  => sep=";"
        Sales,\\n2019,2020\\n1,2   => header=TRUE   => line 1: this line looks like a title         => delete the title
        1,2\\n3,"4\\n5,6           =>               => line 2, column 2: the quote that opens       => quotes around
        1,"2"5                     =>               => line 1, column 2: text follows the quote     => quotes around
        a,b\\n                     =>               => no row of numbers                            => saved in full
        ``                         =>               => the file is empty                            => saved in full
        1,2                        => rows=2        => the file has 1 rows, but rows is 2           => complete
        1,2                        => cols=3        => the file has 2 columns, but cols is 3        => complete
        """)
    void refusesWhatIsInDoubt(String content, String options, String cause, String remedy) {
        assertThat(readError(save("m.csv", content), options)).containsSubsequence(cause, "help:", remedy);
    }

    @Test
    void refusesAnEndlessField() {
        assertThat(readError(save("m.csv", "1,2\n3,\"" + "4".repeat(17 << 20) + "\""), ""))
                .contains("line 2, column 2: this field is past the limit of");
    }

    @Test
    void ignoresTheEncodingOfAHeader() {
        String table = "Höhe,b\n1,2\n";
        assertThat(cells(read(save("latin.csv", table.getBytes(ISO_8859_1)), "")))
                .isEqualTo("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\n\n", "\n \n"})
    void keepsRowsAndLineNumbersAcrossChunks(String lineEnd) {
        int rows = 60_000;
        StringBuilder text = new StringBuilder("a,b" + lineEnd);
        DenseMatrix expected = DenseMatrix.allocate(rows, 2);
        for (int r = 0; r < rows; r++) {
            text.append(r).append(',').append(r + 0.5).append(lineEnd);
            expected.set(r, 0, r);
            expected.set(r, 1, r + 0.5);
        }
        assertThat(text.length()).isGreaterThan(2 * TextChunk.TARGET_BYTES);
        assertSameBits(read(save("m.csv", text.toString()), ""), expected);

        String twoFaults = text.toString().replace(",30000.5", ",x").replace(",59000.5", ",y");
        assertThat(readError(save("m.csv", twoFaults), ""))
                .contains("line " + (30_001 * lineEnd.lines().count() + 1) + ", column 2: \"x\"");
    }

    @Test
    void readsPartsInNameOrderUnderOneHeader() {
        save("parts/part-0", "");
        save("parts/part-1", "a;b\n");
        save("parts/part-3", "\uFEFF5;6\n");
        save("parts/part-2", "1;2\n3;4,5");
        save("parts/_SUCCESS", "done");
        save("parts/.part-2.crc", "crc");
        assertThat(cells(read("parts", "format=csv header=TRUE"))).isEqualTo("1 2 / 3 4.5 / 5 6");
        save("parts/part-4", "c;d\n7;8\n");
        assertThat(readError("parts", "format=csv")).contains("parts/part-4, line 1, column 1");
    }
}
