package dev.weft.io.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.builtin.EffectRecorder;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.FileFixture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest extends FileFixture {
    private static final List<String> MATRIX_FORMATS = List.of(
            "format=text",
            "format=mm",
            "format=libsvm",
            "format=binary",
            "format=csv",
            "format=csv header=TRUE sep=; sparse=TRUE");

    @ParameterizedTest
    @CsvSource({
        "1,1,1",
        "3,4,0",
        "40,1,0.5",
        "1,20000,0.7",
        "3,9000,0.9",
        "300,200,1",
        "1500,800,0.01",
        "0,3,1",
        "3,0,1"
    })
    void matricesKeepTheirBitsAndTakeTheBestFormat(int rows, int cols, double density) {
        DenseMatrix dense = random(rows, cols, density, rows);
        boolean sparse = Matrix.prefersSparse(rows, cols, dense.countNonZeros());
        for (String format : MATRIX_FORMATS) {
            if (cols > 0 || !format.contains("libsvm")) {
                write(sparse ? dense.toSparse() : dense, "m", format);
                Value back = read("m", "");
                assertSameBits(back, dense);
                assertThat(back instanceof SparseMatrix).as(format).isEqualTo(sparse);
            }
        }
    }

    @Test
    void aViewOfExtremeValuesSurvives() {
        double[] cells = {
            7,
            7,
            7,
            7,
            Double.NaN,
            Double.MIN_VALUE,
            7,
            Double.NEGATIVE_INFINITY,
            Double.MAX_VALUE,
            7,
            -2147483648.0,
            9999999
        };
        Matrix view = new DenseMatrix(4, 3, cells).slice(new Region(1, 1, 3, 2));
        for (String format : MATRIX_FORMATS) {
            write(view, "m", format);
            assertSameBits(read("m", ""), view);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        format=text                              => 1 2 1.0E-4\\n2 1 2.0\\n2 2 1.0E7\\n
        format=csv                               => 0,1.0E-4\\n2.0,1.0E7\\n
        format=csv header=TRUE sparse=TRUE sep=; => C1;C2\\n;1.0E-4\\n2.0;1.0E7\\n
        format=libsvm                            => 1.0E-4\\n1.0E7 1:2.0\\n
        format=mm => %%MatrixMarket matrix coordinate real general\\n2 2 3\\n1 2 1.0E-4\\n2 1 2.0\\n2 2 1.0E7\\n
        """)
    void writesTheTextThatOtherProgramsExpect(String options, String expected) throws IOException {
        write(new DenseMatrix(2, 2, new double[] {-0.0, 1e-4, 2, 1e7}), "m", options);
        assertThat(content("m")).isEqualTo(expected.translateEscapes());
    }

    @Test
    void scalarsKeepTheirTypeAndText() {
        for (Object plain :
                List.of(Long.MIN_VALUE, 0.1, -0.0, Double.NaN, true, "", " 12 ", "two\nlines\n", "a\r", "b\r\n")) {
            write(EffectRecorder.valueOf(plain), "s", "format=csv");
            assertThat(read("s", "")).isEqualTo(EffectRecorder.valueOf(plain));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format=csv",
                "format=csv header=TRUE sep=\\t",
                "format=csv sep=||",
                "format=binary",
                "format=text"
            })
    void framesKeepEveryCell(String format) {
        SplittableRandom random = new SplittableRandom(5);
        List<String> pieces = new ArrayList<>(List.of(
                "a", "\"", ",", ";", "|", " ", "\t", "'", "=", "-", "1", "#", "NA", "ü", "\uFEFF", "\u00A0", "sep=;"));
        pieces.addAll(format.contains("text") ? List.of() : List.of("\n", "\r"));
        for (int round = 0; round < 150; round++) {
            Frame frame = randomFrame(random, pieces);
            write(frame, "f", format);
            Frame back = (Frame) read("f", "");
            assertThat(back.describe()).isEqualTo(frame.describe());
            assertThat(back.schema()).isEqualTo(frame.schema());
            assertThat(cells(back)).isEqualTo(cells(frame));
        }
    }

    private static Frame randomFrame(SplittableRandom random, List<String> pieces) {
        int cols = random.nextInt(4);
        List<ValueType> schema = random.ints(cols, 0, 7)
                .mapToObj(i -> BinaryLayout.COLUMN_TYPES.get(i < 4 ? i : 0))
                .toList();
        Frame frame = new Frame(random.nextInt(4), Frame.defaultNames(cols), schema);
        for (int cell = 0; cell < frame.cells(); cell++) {
            String text = random.ints(random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            Scalar value = schema.get(cell % cols) == ValueType.STRING
                    ? new StringValue(text)
                    : new IntValue(random.nextLong() >> random.nextInt(64));
            frame.set(cell / cols, cell % cols, random.nextInt(4) == 0 ? null : value);
        }
        return frame;
    }
}
