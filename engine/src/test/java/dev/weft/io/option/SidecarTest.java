package dev.weft.io.option;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.IntValue;
import dev.weft.io.FileFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SidecarTest extends FileFixture {
    @Test
    void suppliesOptionsAndFillsGaps() {
        save(
                "m.mtd",
                "{format: 'csv', \"sep\": \"|\", \"header\": true, \"rows\": \"2\", \"cols\": -1, \"author\": {\"a\": [1]}, \"naStrings\": [\"?\"],}");
        assertThat(cells(read(save("m", "1|2\n3|\n?|4"), "rows=-1 sep=| nnz=99")))
                .isEqualTo("3 0 / NaN 4");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        {"format": "csv"}               => format=text  => the option format="text" contradicts m.mtd, which says "csv"
        {"rows": 1}                     => rows=2       => rows=2 contradicts m.mtd
        {"header": false}               => header=TRUE  => header=TRUE contradicts m.mtd, which says FALSE
        {"rows": 1e12}                  =>              => m.mtd, line 1, column 10: `rows` cannot be "1e12"
        {"rows": 1,\\n"rows": 2}        =>              => m.mtd, line 2
        {"format": "hdf5"}              =>              => the format "hdf5" is not supported
        {"header": "perhaps"}           =>              => give TRUE or FALSE
        {"naStrings": [[]]}             =>              => cannot be nested
        {"rows": 1                      =>              => not valid JSON
        []                              =>              => not a JSON object
        """)
    void explainsAFault(String sidecar, String options, String cause) {
        save("m.mtd", sidecar);
        assertThat(readError(save("m", "1"), options)).contains(cause);
    }

    @Test
    void givesAScalarItsType() {
        save("n.mtd", "{\"data_type\": \"scalar\", \"value_type\": \"int\"}");
        assertThat(read(save("n", "\uFEFF 17\r\n"), "")).isEqualTo(new IntValue(17));
        assertThat(readError(save("n", "17.5"), "")).contains("n, line 1: \"17.5\" is not an int");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        2,1:1\\n1,2:3 => created =>        => 1 0 2 / 0 3 1
        2 1:1\\n1 2:3 => created => cols=2 => 1 0 2 / 0 3 1
        2 1:1\\n1 2:3 => created => cols=3 => 1 0 0 2 / 0 3 0 1
        2 1:1\\n1 3:3 => created =>        => 1 0 0 2 / 0 0 3 1
        2 1:1\\n1 2:3 => note    =>        => 1 0 0 2 / 0 3 0 1
        """)
    void knowsThatSystemDsCountsTheLabel(String content, String key, String options, String expected) {
        save("m.mtd", "{rows: 2, cols: 3, format: 'libsvm', " + key + ": '2025-01-02 11:16:18 UTC'}");
        assertThat(cells(read(save("m", content), options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        csv  => #Meta·MV,null,null\\n#Meta·ND,2,-1\\nfig·2,\\npear·1,
        text => -1 1 2\\n-2 1 null\\n1 1 fig·2\\n2 1 pear·1
        """)
    void readsTheMetadataOfATransformAsSystemDsWritesIt(String format, String content) {
        save("m.mtd", "{data_type: 'frame', rows: 2, cols: 2, sep: ',', format: '" + format + "'}");
        assertThat(cells(read(save("m", content), ""))).isEqualTo("<fig·2> null / <pear·1> null");
    }

    @Test
    void filesWithSidecarsOfTheirOwnAreNoParts() {
        write(random(2, 2, 1, 1), "out/1.csv", "format=csv");
        assertThat(readError("out", "format=csv")).contains("\"1.csv.mtd\"", "rbind");
    }
}
