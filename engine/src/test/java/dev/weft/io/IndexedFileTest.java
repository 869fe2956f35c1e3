package dev.weft.io;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.data.DoubleValue;
import dev.weft.data.StringValue;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.data.matrix.Shape;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.SplitFile;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IndexedFileTest {
    @TempDir
    Path folder;

    private final Workspace workspace = new Workspace(new ThreadBudget(1));

    private DataPath path(String name) {
        return new DataPath(name, folder.resolve(name), Folders.ALL);
    }

    private static FileOptions format(String format) {
        return new FileOptions().set(Option.FORMAT, new StringValue(format));
    }

    private static Matrix random(double density) {
        Random random = new Random(1);
        DenseMatrix matrix = DenseMatrix.allocate(700, 300);
        for (int i = 0; i < matrix.array().length; i++) {
            matrix.array()[i] = random.nextDouble() < density ? random.nextGaussian() : i % 97 == 0 ? -0.0 : 0;
        }
        return matrix;
    }

    /** As another JVM would: from a copy of the index, and the paths in it. */
    private void assertSplitsMakeWhatReadGives(DataPath file, FileOptions options) throws Exception {
        Matrix whole = (Matrix) DataReader.read(file, options, workspace);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (IndexedFile indexed = requireNonNull(IndexedFile.open(file, options, 0, workspace));
                ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(indexed.index());
        }
        SplitFile index = (SplitFile) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(index.shape()).isEqualTo(Shape.of(whole));
        Pieces pieces = new Pieces();
        for (int position : index.touching(index.shape().whole())) {
            SplitFile.Split split = index.splits().get(position);
            try (InputStream in = Files.newInputStream(Path.of(split.path()))) {
                in.skipNBytes(split.offset());
                pieces.add(split.region(), index.parse(split, in));
            }
        }
        assertThat(Arrays.equals(
                        new ExternalMatrix(index.shape(), pieces)
                                .toDense()
                                .copy()
                                .array(),
                        whole.toDense().copy().array()))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"csv, 1", "csv, 0.05", "binary, 1", "binary, 0.3", "binary, 0.01"})
    void splitsMakeWhatReadGives(String format, double density) throws Exception {
        DataWriter.write(random(density), path("x"), format(format), workspace);
        assertSplitsMakeWhatReadGives(path("x"), new FileOptions());
    }

    @Test
    void splitsKeepWhatTheHeadAndTheOptionsSettled() throws Exception {
        Files.writeString(
                folder.resolve("x.csv"), "A title\n\na;b;c\n" + "1,5;;gone\r\n\r\n;;\n2;\"3\";4\n".repeat(30_000));
        assertSplitsMakeWhatReadGives(
                path("x.csv"),
                new FileOptions()
                        .set(Option.DEFAULT, new DoubleValue(7))
                        .set(Option.NA_STRINGS, new StringValue("gone")));
        assertThatThrownBy(() -> IndexedFile.open(path("x.csv"), format("csv"), 0, workspace))
                .hasMessageContaining("this field is empty");
    }

    @Test
    void splitsPassOverRowNamesPaddingAndRepeatedHeaders() throws Exception {
        Files.createDirectory(folder.resolve("x"));
        for (int part : new int[] {2, 10}) {
            StringBuilder text = new StringBuilder("\"a\"   \"b\"\n");
            for (int row = 0; row < 20_000; row++) {
                text.append("\"r" + row + "\"  " + part + ".5   TRUE\n");
            }
            Files.writeString(folder.resolve("x/chunk" + part), text);
        }
        FileOptions options = format("csv").set(Option.SEP, new StringValue(" "));
        assertSplitsMakeWhatReadGives(path("x"), options);
        Matrix matrix = (Matrix) DataReader.read(path("x"), options, workspace);
        assertThat(new double[] {matrix.rows(), matrix.cols(), matrix.get(0, 0), matrix.get(20_000, 0), matrix.get(9, 1)
                })
                .containsExactly(40_000, 2, 2.5, 10.5, 1);
    }

    @Test
    void aFileInAnotherEncodingIsNotLeftToOthersToOpen() throws IOException {
        Files.writeString(folder.resolve("x.csv"), "1,2\n", StandardCharsets.UTF_16);
        try (IndexedFile file = requireNonNull(IndexedFile.open(path("x.csv"), new FileOptions(), 0, workspace))) {
            assertThat(file.isAtItsPaths()).isFalse();
            assertThat(file.load(0).get(0, 1)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,x", "1", "1,2,3", "1,", "\"1,5\",2"})
    void failsAsReadDoes(String line) throws IOException {
        Files.writeString(folder.resolve("x.csv"), "1.5,2\n".repeat(90_000) + line + "\n3,4\n");
        Throwable eager = catchThrowable(() -> DataReader.read(path("x.csv"), new FileOptions(), workspace));
        assertThat(eager).isInstanceOf(ScriptError.class);
        assertThatThrownBy(() -> IndexedFile.open(path("x.csv"), new FileOptions(), 0, workspace))
                .hasMessage(eager.getMessage());
    }

    @Test
    void keepsItsContentWhenTheScriptWritesToItsName() {
        DataWriter.write(DenseMatrix.column(1, 2), path("x"), format("csv"), workspace);
        try (IndexedFile file = requireNonNull(IndexedFile.open(path("x"), new FileOptions(), 0, workspace))) {
            assertThat(file.isAtItsPaths()).isTrue();
            DataWriter.write(DenseMatrix.column(3, 4), path("x"), format("csv"), workspace);
            assertThat(file.isAtItsPaths()).isFalse();
            assertThat(file.load(0).get(1, 0)).isEqualTo(2);
        }
    }

    @Test
    void noticesAChangeInPlace() throws IOException {
        Files.writeString(folder.resolve("x.csv"), "1,2\n");
        try (IndexedFile file = requireNonNull(IndexedFile.open(path("x.csv"), new FileOptions(), 0, workspace))) {
            Files.writeString(folder.resolve("x.csv"), "1,3\n");
            assertThatThrownBy(() -> file.load(0)).hasMessageContaining("x.csv: the file has changed");
        }
    }
}
