package dev.weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.builtin.EffectRecorder;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Calls {@code read} and {@code write} as a script does, in a folder of its own. */
public abstract class FileFixture {
    @TempDir
    public Path folder;

    public EffectRecorder script;

    @BeforeEach
    void startScript() {
        script = new EffectRecorder(folder, 3);
    }

    /** Tables of cases spell line ends and tabs with backslashes. */
    public String save(String name, String content) {
        return save(name, content.translateEscapes().getBytes(UTF_8));
    }

    public String save(String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), content);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String content(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** The options are words of the form {@code name=value}, and may be null. */
    public Value read(String path, String options) {
        return script.call("read", arguments(options, "path", path));
    }

    public void write(Value value, String path, String options) {
        script.call("write", arguments(options, "target", value, "path", path));
    }

    /** The message and the advice. */
    public String readError(String path, String options) {
        ScriptError error = catchThrowableOfType(ScriptError.class, () -> read(path, options));
        assertThat(error).as("the error from reading " + path).isNotNull();
        return error.render();
    }

    private static Object[] arguments(String options, Object... first) {
        List<Object> arguments = new ArrayList<>(List.of(first));
        for (String option : options == null || options.isEmpty() ? new String[0] : options.split(" ")) {
            arguments.addAll(List.of(option.translateEscapes().split("=", 2)));
        }
        return arguments.toArray();
    }

    /** As "1 2.5 / 3 4", with a frame's strings in angle brackets. */
    public static String cells(Value value) {
        Grid grid = (Grid) value;
        StringJoiner rows = new StringJoiner(" / ");
        for (int r = 0; r < grid.rows(); r++) {
            StringJoiner row = new StringJoiner(" ");
            for (int c = 0; c < grid.cols(); c++) {
                Scalar cell =
                        grid instanceof Frame frame ? frame.get(r, c) : new DoubleValue(((Matrix) grid).get(r, c));
                String text = cell == null ? "null" : cell.text();
                row.add(
                        cell instanceof StringValue
                                ? "<" + text + ">"
                                : text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
            }
            rows.add(row.toString());
        }
        return rows.toString();
    }

    public static DenseMatrix random(int rows, int cols, double density, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        DenseMatrix matrix = DenseMatrix.allocate(rows, cols);
        Arrays.setAll(
                matrix.array(),
                i -> random.nextDouble() < density ? Math.scalb(random.nextGaussian(), random.nextInt(-40, 40)) : 0);
        return matrix;
    }

    public static void assertSameBits(Value actual, Matrix expected) {
        assertThat(actual.describe()).isEqualTo(expected.describe());
        assertThat(Arrays.mismatch(
                        ((Matrix) actual).toDense().copy().array(),
                        expected.toDense().copy().array()))
                .as("the first cell that differs")
                .isEqualTo(-1);
    }
}
