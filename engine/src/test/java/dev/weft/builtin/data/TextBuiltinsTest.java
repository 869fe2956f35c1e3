package dev.weft.builtin.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.builtin.EffectRecorder;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.TextLayout;
import dev.weft.runtime.ScriptError;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextBuiltinsTest {
    private static final Matrix CELLS =
            new DenseMatrix(2, 3, new double[] {1, -0.0, -0.0001, 0.0625, Double.NaN, 1e20});

    private final EffectRecorder script = new EffectRecorder(Path.of("."), 1);

    @Test
    void printsScalarsAndFormats() {
        script.call("print", "", "100% %d");
        script.call("print", "", 1e-4);
        script.call("print", "", "%3d|%.2f|%s|%b|%s", "", 7, "", 3.14159, "", true, "", false, "", "x", "", "spare");
        assertThat(script.printed()).containsExactly("100% %d", "1.0E-4", "  7|3.14|true|false|x");
    }

    @ParameterizedTest
    @CsvSource({"%d, does not fit", "%s %s, no argument for %s", "%q, malformed", "100%, malformed"})
    void explainsABadFormat(String format, String cause) {
        assertThatThrownBy(() -> script.call("print", "", format, "", 2.5))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining(cause);
    }

    @Test
    void showsAMatrixTheSameWhetherDenseOrSparse() {
        for (Matrix matrix : List.of(CELLS, CELLS.toSparse())) {
            assertThat(show("target", matrix)).isEqualTo("1.000 0.000 -0.000\n0.062 NaN 100000000000000000000.000\n");
            assertThat(show("target", matrix, "rows", 1, "cols", -1, "decimal", 0, "sep", ",", "linesep", ";"))
                    .isEqualTo("1,0,-0;");
            assertThat(show("target", matrix, "sparse", true, "cols", 2)).isEqualTo("1 1 1.000\n2 1 0.062\n2 2 NaN\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"0.0005, 3, 0.001", "0.15, 1, 0.1", "2.5, 0, 2", "0.1, 20, 0.10000000000000000000"})
    void roundsTheBinaryValueAndInventsNoDigits(double value, int decimal, String text) {
        assertThat(show("target", DenseMatrix.ofCell(value), "decimal", decimal))
                .isEqualTo(text + "\n");
    }

    @Test
    void showsFramesAndLists() {
        Frame frame = new Frame(2, List.of("name", "size"), List.of(ValueType.STRING, ValueType.DOUBLE));
        frame.set(0, 0, new StringValue("fig"));
        frame.set(1, 1, new DoubleValue(1.23456));
        assertThat(show("target", frame))
                .isEqualTo("# FRAME: nrow = 2, ncol = 2\n# name size\n# STRING FP64\nfig null\nnull 1.235\n");
        assertThat(show("target", ListValue.of(List.of(new IntValue(1), new StringValue("a")))))
                .isEqualTo("List containing:\n[1, a]");
    }

    @Test
    void refusesTextThatNoStringHolds() {
        assertThatThrownBy(() -> show("target", Matrix.zeros(100_000, 100_000), "rows", -1, "cols", -1))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("past the limit");
    }

    @Test
    void stopAndAFalseAssertionFail() {
        script.call("assert", "condition", true);
        assertThatThrownBy(() -> script.call("assert", "condition", false)).hasMessage("assertion failed");
        assertThatThrownBy(() -> script.call("stop", "message", "too few rows")).hasMessage("too few rows");
    }

    private String show(Object... arguments) {
        return ((Scalar) script.call("toString", arguments)).text();
    }

    @Test
    void roundsTheExactValueOfACell() {
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 20_000; i++) {
            int decimal = random.nextInt(8);
            double value = (random.nextInt(1 << random.nextInt(1, 21)) + (i % 2 == 0 ? 0.5 : random.nextDouble()))
                    / Math.pow(10, decimal);
            assertThat(new TextLayout(1, 1, decimal, "", "", false).show(DenseMatrix.ofCell(value)))
                    .isEqualTo(new BigDecimal(value)
                            .setScale(decimal, RoundingMode.HALF_EVEN)
                            .toPlainString());
        }
    }
}
