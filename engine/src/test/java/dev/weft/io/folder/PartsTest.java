package dev.weft.io.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.io.FileFixture;
import dev.weft.io.file.DataPath;
import dev.weft.lineage.Hashes;
import dev.weft.runtime.Folders;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartsTest extends FileFixture {
    private String parts(String contents) {
        int number = 0;
        for (String content : contents.split("\\|", -1)) {
            save("parts/" + number++ + ".csv", content);
        }
        return "parts";
    }

    @Test
    void readsNumbersInNamesByTheirValue() {
        List<String> names = List.of("c-1", "c002", "c2", "c2.9", "c2.10", "c10", "c99999999999999999999", "ca", "d0");
        for (int i = 0; i < names.size(); i++) {
            save("parts/" + names.get(i), Integer.toString(i));
        }
        assertThat(cells(read("parts", "format=csv"))).isEqualTo("0 / 1 / 2 / 3 / 4 / 5 / 6 / 7 / 8");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        a,b\\n1,2|a,b\\n3,4|5,6|a,b                     =>                             => 1 2 / 3 4 / 5 6
        |a,b\\n|\uFEFF"a", b\\r\\n1,2|\\na,b\\n3,4      => header=TRUE                 => 1 2 / 3 4
        7,8\\n1,2|7,8\\n7,8                             => header=TRUE                 => 1 2 / 7 8
        ,0,1,2\\n0,1,,3|,0,1,2\\n1,4,5,6                => default=NaN                 => 0 1 NaN 3 / 1 4 5 6
        sep=;\\nMay\\na;b\\n1;2|sep=;\\nJune\\na;b\\n3;4 =>                            => 1 2 / 3 4
        1,2|1,2                                         =>                             => 1 2 / 1 2
        "a\\nb",c\\nd,e|"a\\nb",c\\nf,g|h,i             => data_type=frame header=TRUE => <d> <e> / <f> <g> / <h> <i>
        |a,b|a,b\\nc,d\\na,b                            => data_type=frame header=TRUE => <c> <d> / <a> <b>
        "x","y"\\n"n",1.5,2|"x","y"\\n"s",3,4           => data_type=frame header=TRUE => <n> <1.5> <2> / <s> <3> <4>
        """)
    void dropsARepeatedHeader(String contents, String options, String expected) {
        assertThat(cells(read(parts(contents), options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        id,v\\na,1|v,id\\n2,b   => data_type=frame header=TRUE => parts/1.csv, line 1: this line looks like a header
        id,v\\na,1|ID,w\\nb,2   => data_type=frame header=TRUE => differs from the one in parts/0.csv, line 1
        0,1\\n1,1|0,1\\n1,0|1,1 => header=TRUE                 => parts/1.csv, line 1: this line could be a row
        a,b|late,lost\\n1,2     =>                             => parts/1.csv, line 1, column 1: "late"
        """)
    void refusesAnotherHeader(String contents, String options, String cause) {
        assertThat(readError(parts(contents), options)).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"_temporary/0/part-1", ".spark-staging-7/part-1", "part-1._COPYING_"})
    void refusesAFolderThatIsStillBeingWritten(String unfinished) {
        save(parts("1,2") + "/" + unfinished, "3,4");
        assertThat(readError("parts", "")).contains("parts: this folder is incomplete");
        // Remote workers, checkpoints and traces get the parts in this way.
        assertThatThrownBy(() -> Hashes.ofFile(new DataPath("parts", folder.resolve("parts"), Folders.ALL)))
                .hasMessageContaining("incomplete");
    }

    @Test
    void trustsAFolderThatIsMarkedAsDone() {
        save(parts("1,2") + "/_temporary/0/part-1", "3,4");
        save("parts/_SUCCESS", "");
        assertThat(cells(read("parts", ""))).isEqualTo("1 2");
    }
}
