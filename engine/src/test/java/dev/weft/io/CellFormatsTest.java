package dev.weft.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellFormatsTest extends FileFixture {
    private static final String MM = "%%MatrixMarket matrix ";

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        2 2 -1.5\\r\\n\\n% note\\n 1\\t1.0  NA \\n0 0 0\\n2 2 -1.5 => rows=2 cols=2 => NaN 0 / 0 -1.5
        1 1 fig tree\\n2 1 "a ""b""\\s"\\n2 2 7 => rows=3 cols=2 data_type=frame schema=string,int => <fig tree> 0 / <a "b" > 7 / null 0
        +1 2:0.5 1:2 # note\\n\\n-1          => format=libsvm rows=2 cols=2 => 2 0.5 1 / 0 0 -1
        1:2,0.5                              => format=libsvm rows=1 cols=2 sep=: indSep=, => 0 0.5 1
        %%MatrixMarket matrix coordinate integer symmetric\\n% c\\n\\n2 2 2\\n1 1 3\\n2 1 4 => => 3 4 / 4 0
        %%MatrixMarket matrix coordinate pattern general\\n1 2 1\\n1 2 => format=text => 0 1
        2 qid:7 1:0.5\\n0 qid:8              => format=libsvm rows=2 cols=1 => 0.5 2 / 0 0
        \\n  %%MatrixMarket matrix coordinate real general\\n 1 2 1\\n 1 2 5 => rows=1 cols=2 => 0 5
        %MatrixMarket matrix coordinate real general\\n1 2 1\\n1 2 5 => => 0 5
        %%MatrixMarket matrix coordinate real general\\n1 2 4\\n1 2 5\\n1 1 1\\n1 2 5\\n1 2 -3 => => 1 7
        %%MatrixMarket matrix coordinate real symmetric\\n2 2 4\\n1 1 3\\n2 1 4\\n1 1 3\\n1 2 1 => => 6 5 / 5 0
        %%MatrixMarket matrix array real general\\n2 3\\n1\\n2\\n3\\n4\\n5\\n6 => => 1 3 5 / 2 4 6
        %%MatrixMarket Matrix Array Real Symmetric\\n2 2\\n1\\n2\\n3 => => 1 2 / 2 3
        %%MatrixMarket matrix array real skew-symmetric\\n3 3\\n1\\n0\\n3 => => 0 -1 0 / 1 0 -3 / 0 3 0
        """)
    void readsCells(String content, String options, String expected) {
        assertThat(cells(read(save("m", content), options))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        1 1 5                 =>               => needs `rows` and `cols`
        1 1 5\\n3 1 5         => rows=2 cols=2 => m, line 2: row 3 is outside 1 to 2
        0 1 5                 => rows=2 cols=2 => count from 1
        0 0 5                 => rows=2 cols=2 => count from 1
        \\n                   => rows=2 cols=2 => the file is empty
        1.5 1 5               => rows=2 cols=2 => line 1, column 1: "1.5" is not a whole number
        1 1 1,5               => rows=2 cols=2 => line 1, column 3: "1,5" is not a number
        1 1 1 500             => rows=2 cols=2 => line 1, column 4: the line goes on with "500"
        1 1                   => rows=2 cols=2 => line 1, column 3: the line ends too early
        1 2 5\\n1 2 6         => rows=2 cols=2 => row 1, column 2 is given twice
        1 9 5\\n1 2 1\\n1 9 6 => rows=999 cols=999 => row 1, column 9 is given twice
        1 0:5                 => format=libsvm rows=1 cols=2 => count from 1
        1 1:2 qid:3           => format=libsvm rows=1 cols=2 => column 3: "qid:3" is not a pair
        %%MatrixMarket matrix coordinate real symmetric\\n2 2 2\\n2 1 4\\n1 2 4 => => on both sides
        %%MatrixMarket matrix coordinate real skew-symmetric\\n2 2 1\\n1 1 4 => => line 3, column 3: a skew-symmetric matrix has zeros
        1 2                   => format=libsvm rows=1 cols=2 => column 2: "2" is not a pair
        1 1:5                 => format=libsvm rows=2 cols=2 => the file has 1 rows, but rows is 2
        1 1 1                 => format=mm     => not a Matrix Market banner
        %%MatrixMarket matrix coordinate complex general\\n1 1 0 => => line 1, column 4: "complex" is not supported
        %%MatrixMarket matrix coordinate real general\\n2 2 2\\n1 1 1 => => announces 2 entries, but 1 follow
        %%MatrixMarket matrix coordinate real general\\n2 2 0 => rows=3 => the file has 2 rows, but rows is 3
        %%MatrixMarket matrix coordinate real symmetric\\n2 3 0 => => must be square
        """)
    void explainsAFault(String content, String options, String cause) {
        assertThat(readError(save("m", content), options)).contains(cause);
    }

    @Test
    void allocatesNothingForASizeThatIsOnlyClaimed() {
        assertThat(readError(save("a", MM + "array real general\n40000 40000\n1"), ""))
                .contains("1600000000 entries, but 1 follow");
        assertThat(readError(save("b", MM + "coordinate real general\n9 9 99999999999\n"), ""))
                .contains("but 0 follow");
        assertThat(readError(save("c", MM + "coordinate real general\n99999999999 1 0\n"), ""))
                .contains("is not a size");
        assertThat(readError(save("d", "1 1 1"), "rows=2000000000 cols=2000000000"))
                .contains("the heap has");
        assertThat(readError("d", "rows=2000000000 cols=1")).contains("the heap has");
        assertThat(readError("d", "rows=1000000 cols=1000000 data_type=frame")).contains("the heap has");
        assertThat(readError(save("e.csv", "1"), "rows=2000000000")).contains("has 1 rows");
    }

    @Test
    void sortsTheCellsOfALargeSparseMatrix() {
        Matrix matrix =
                (Matrix) read(save("m", "5 900000 3\n5 2 1\n1000000 1 4\n5 70 2\n5 2 1"), "rows=1000000 cols=1000000");
        assertThat(((SparseMatrix) matrix).entries()).isEqualTo(4);
        assertThat(List.of(matrix.get(4, 1), matrix.get(4, 69), matrix.get(4, 899_999), matrix.get(999_999, 0)))
                .containsExactly(1.0, 2.0, 3.0, 4.0);
    }

    @Test
    void addsUpTheEntriesOfASparseMatrixAndKeepsNoZero() {
        String entries = "5 9 1\n7 1 2\n5 2 3\n5 9 -1\n7 1 2\n5 2 -3\n5 2 8\n6 9 1\n6 9 -1";
        Matrix matrix = (Matrix) read(save("m", MM + "coordinate real general\n1000 1000 9\n" + entries), "");
        assertThat(((SparseMatrix) matrix).entries()).isEqualTo(2);
        assertThat(List.of(matrix.get(4, 1), matrix.get(6, 0))).containsExactly(8.0, 4.0);
    }

    @ParameterizedTest
    @CsvSource({"matrix, text, 8", "frame, text, 8", "matrix, libsvm, 6"})
    void noticesThatItsOwnFileWasCut(String type, String format, int lostBytes) throws IOException {
        Value value = read(save("in.csv", "1.0,0,3.0\n4.0,5.0,6.0"), "data_type=" + type);
        write(value, "m", "format=" + format);
        assertThat(cells(read("m", "nnz=99"))).isEqualTo(cells(value));
        save("m", content("m").substring(0, content("m").length() - lostBytes));
        assertThat(readError("m", "")).contains("but its sidecar counts", "`nnz` in m.mtd");
    }

    @Test
    void anEmptyFileIsNamedAsSuchEvenWithoutSizes() {
        assertThat(readError(save("m.mtx", ""), "")).contains("the file is empty");
    }
}
