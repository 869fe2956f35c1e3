package dev.weft.tests.loop;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Source;
import dev.weft.serialization.Wire;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With a memory budget far below the data, each path through files gives the bits that memory does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeDataTest {
    private static final long SCARCE = 1 << 20;
    private static final long AMPLE = 1 << 30;

    private final Engine engine = new Engine(3);
    private final Wire wire = new Wire();
    private Path folder;
    private Path scratch;

    private record Ran(Engine.Transcript transcript, String log) {
        long count(String counter) {
            return log.lines()
                    .filter(line -> line.startsWith("  " + counter + ": "))
                    .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }

    @BeforeEach
    void makeFolders(@TempDir Path temporary) throws IOException {
        folder = temporary;
        scratch = Files.createDirectory(temporary.resolve("scratch"));
    }

    @AfterAll
    void stop() {
        engine.close();
    }

    private Ran run(String text, long memoryBytes, UnaryOperator<RunSettings.Builder> changes) {
        List<String> log = Collections.synchronizedList(new ArrayList<>());
        Engine.Transcript transcript = engine.run(
                Script.compile(new Source("test.dml", text), ScriptSetup.of(folder, Map.of())),
                settings -> changes.apply(settings.memoryBytes(memoryBytes)
                        .scratchFolder(scratch)
                        .stats(1)
                        .log(log::add)));
        return new Ran(transcript, String.join("\n", log));
    }

    private Ran run(String text, long memoryBytes) {
        return run(text, memoryBytes, settings -> settings);
    }

    private void make(String format, double sparsity) {
        String text = "write(rand(rows=600, cols=400, min=-1, sparsity=%s, seed=1), 'x', format='%s')";
        assertThat(run(text.formatted(sparsity, format), AMPLE).transcript.error())
                .isEmpty();
    }

    /** The script writes a file named out. Its {@code $options} are left out of the run in memory. */
    private Ran sameAsInMemory(
            String text, String options, long memoryBytes, UnaryOperator<RunSettings.Builder> changes)
            throws IOException {
        Ran expected = run(text.replace("$options", ""), AMPLE);
        assertThat(expected.transcript.error()).isEmpty();
        assertThat(expected.count("scratch files") + expected.count("files indexed"))
                .isZero();
        Files.move(folder.resolve("out"), folder.resolve("expected"), StandardCopyOption.REPLACE_EXISTING);
        String sidecar = sidecar();
        Ran ran = run(text.replace("$options", options), memoryBytes, changes);
        assertThat(ran.transcript).isEqualTo(expected.transcript);
        assertThat(Files.mismatch(folder.resolve("out"), folder.resolve("expected")))
                .isEqualTo(-1);
        assertThat(sidecar()).isEqualTo(sidecar);
        assertThat(scratch).isEmptyDirectory();
        return ran;
    }

    private Ran sameAsInMemory(String text, String options, long memoryBytes) throws IOException {
        return sameAsInMemory(text, options, memoryBytes, settings -> settings);
    }

    private String sidecar() throws IOException {
        Path file = folder.resolve("out.mtd");
        return Files.exists(file) ? Files.readString(file) : "";
    }

    private static String sums(String source, int count, String slice) {
        return """
                X = %s
                R = matrix(0, %d, 1)
                parfor (i in 1:nrow(R) $options) {
                  S = X[%s]
                  R[i, 1] = sum(S %%*%% t(S)) + ncol(X)
                }
                write(R, 'out', format='binary')""".formatted(source, count, slice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ROW | 600 | i, ",
                "COLUMN | 40 | , i * 10",
                "ROW_BLOCK | 6 | (i * 100 - 99):(i * 100), ",
                "COLUMN_BLOCK | 4 | , (i * 100 - 99):(i * 100)",
                "TILE | 3 | (i * 150 - 149):(i * 150), (i * 130 - 129):(i * 130)"
            })
    void theLocalPartitionerServesEachFormatFromAScratchFile(String format, int count, String slice)
            throws IOException {
        make("csv", 0.05);
        for (String source : List.of("read('x')", "rand(rows=600, cols=400, seed=2)")) {
            Ran ran = sameAsInMemory(sums(source, count, slice), ", datapartitioner=LOCAL", AMPLE);
            assertThat(ran.count("inputs by " + format + " from a scratch file"))
                    .isOne();
            assertThat(ran.count("scratch tiles read")).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource({"csv, 1", "binary, 1", "binary, 0.5"})
    void aLargeInputStaysInItsFile(String format, double sparsity) throws IOException {
        make(format, sparsity);
        Ran ran = sameAsInMemory(sums("read('x')", 6, "(i * 100 - 99):(i * 100), "), "", 4 * SCARCE);
        assertThat(ran.count("inputs by ROW_BLOCK from its own file")).isOne();
        assertThat(ran.count("file splits parsed")).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"text, 0.5", "mm, 0.12", "libsvm, 0.5"})
    void aLargeFileThatListsItsCellsIsCopiedIntoTiles(String format, double sparsity) throws IOException {
        make(format, sparsity);
        Ran ran = sameAsInMemory(sums("read('x')", 6, "(i * 100 - 99):(i * 100), "), "", SCARCE / 2);
        assertThat(ran.count("files copied into tiles")).isOne();
        assertThat(ran.count("inputs by ROW_BLOCK from a scratch file")).isOne();
    }

    @ParameterizedTest
    @CsvSource({"text, 1 1 7", "text, 601 1 7", "mm, 1 1 7", "libsvm, 1 1:7", "csv, 1"})
    void aFaultInALargeFileIsReportedAsInASmallOne(String format, String line) throws IOException {
        make(format, 1);
        Files.writeString(folder.resolve("x"), line + "\n", StandardOpenOption.APPEND);
        String text = "X = read('x'); print(nrow(X))";
        assertThat(run(text, SCARCE).transcript.error())
                .contains("error: x")
                .isEqualTo(run(text, AMPLE).transcript.error());
    }

    @Test
    void theEntriesOfALargeMatrixMarketFileAddUp() throws IOException {
        StringBuilder file = new StringBuilder("%%MatrixMarket matrix coordinate real general\n600 100 120000\n");
        for (int entry = 0; entry < 120_000; entry++) {
            file.append((entry / 100 % 600 + 1) + " " + (entry % 100 + 1) + (entry < 60_000 ? " 1\n" : " 2\n"));
        }
        Files.writeString(folder.resolve("x"), file);
        Ran ran = run(
                "X = read('x'); s = 0; parfor (i in 1:600) s += sum(X[i, ] == 3); if (s != 60000) stop(s)", SCARCE / 4);
        assertThat(ran.transcript.error()).isNullOrEmpty();
        assertThat(ran.count("files copied into tiles")).isOne();
    }

    @Test
    void columnsOfALargeFileAreCopiedOnce() throws IOException {
        make("csv", 1);
        String text = """
                X = read('x')
                s = 0
                for (k in 1:3) parfor (j in 1:ncol(X)) s += sum(X[, j] ^ k)
                write(s, 'out')""";
        Ran ran = sameAsInMemory(text, "", 4 * SCARCE);
        assertThat(ran.count("inputs by COLUMN from a scratch file")).isEqualTo(3);
        assertThat(ran.count("copies into other tiles")).isOne();
    }

    @Test
    void aLargeInputStaysInItsFileThroughCallsCopiesAndCompiledLoops() throws IOException {
        make("csv", 1);
        String text = """
                total = function(matrix[double] M) return (double s) {
                  s = 0
                  for (r in 1:nrow(M)) for (c in 1:9) s += as.scalar(M[r, c])
                }
                X = read('x')
                Y = X
                print(total(Y))
                write(X, 'out', format='mm')""";
        assertThat(sameAsInMemory(text, "", 4 * SCARCE).count("files indexed")).isOne();
    }

    @Test
    void anInputIsInMemoryIfItIsUsedWholeOrTheScriptSaysSo() throws IOException {
        make("csv", 1);
        String text = sums("read('x')", 600, "i, ");
        assertThat(sameAsInMemory(text + "\nprint(sum(X))", "", SCARCE).count("files indexed"))
                .isZero();
        Ran ran = sameAsInMemory(text, ", datapartitioner=NONE", SCARCE);
        assertThat(ran.log).doesNotContain("inputs by");
    }

    @Test
    void anInputOutlastsAWriteToItsName() throws IOException {
        make("csv", 1);
        String text = sums("read('x')", 600, "i, ");
        Ran before = run(text.replace("$options", "") + "\nprint(sum(R))", AMPLE);
        Ran after = run(
                text.replace("$options", "")
                                .replace("R = matrix", "write(matrix(1, 2, 2), 'x', format='csv')\nR = matrix")
                        + "\nprint(sum(R))",
                4 * SCARCE);
        assertThat(after.count("files indexed")).isOne();
        assertThat(after.transcript).isEqualTo(before.transcript);
    }

    private static String fills(String size, String range, String body, String format) {
        return """
                R = matrix(0, %s)
                parfor (i in %s $options) { %s }
                write(R, 'out', format='%s')""".formatted(size, range, body, format);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "600, 400 | 1:600 | R[i, ] = rand(rows=1, cols=400) | csv",
                "600, 400 | 1:400 | R[, i] = rand(rows=600, cols=1) | binary",
                "600, 400 | 1:400 | R[, i] = rand(rows=600, cols=1, sparsity=0.1) | text",
                "300000, 1 | 1:300000 | R[i, 1] = -(i %% 3) / 7 | binary",
                "600, 400 | 1:600 | R[i, 1:2] = matrix(i, 1, 2); R[i, ] = R[i, ] + 1 | libsvm",
                "5000, 4000 | 1:5000 | R[i, ] = rand(rows=1, cols=4000, sparsity=0.01) | binary",
                "5000, 4000 | 1:5000 | R[i, ] = rand(rows=1, cols=4000, sparsity=0.01) | mm",
            })
    void aLargeResultIsMergedIntoTilesAndStreamed(String size, String range, String body, String format)
            throws IOException {
        Ran ran = sameAsInMemory(fills(size, range, body, format), "", SCARCE);
        assertThat(ran.count("results merged into scratch tiles")).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "LOCAL_FILE, 1024, results merged through a scratch file",
        "LOCAL_FILE, 1, results merged into scratch tiles",
        "LOCAL_AUTOMATIC, 1, results merged into scratch tiles",
        "LOCAL_AUTOMATIC, 1024, results merged in memory",
        "LOCAL_MEM, 1, results merged in memory"
    })
    void eachMergeTakesItsPathForPatchesFromElsewhereToo(String merge, long megabytes, String counter)
            throws IOException {
        String text = fills("600, 400", "1:600", "R[i, ] = rand(rows=1, cols=400)", "binary");
        Ran remote =
                sameAsInMemory(text, ", resultmerge=" + merge, megabytes << 20, new ByteBackend(wire, 1)::takeOver);
        assertThat(remote.count(counter)).isOne();
        Ran local = sameAsInMemory(text, ", resultmerge=" + merge, megabytes << 20);
        assertThat(local.count(counter.replace("merged in memory", "written in place")))
                .isOne();
        assertThat(local.count("scratch files") > 0).isEqualTo(counter.contains("scratch"));
    }

    @Test
    void aFileMergeTakesFramesListsAndResultsOfInnerLoops() throws IOException {
        String text = """
                F = as.frame(matrix(0, 3, 1)); L = list(0, 0, 0); R = matrix(0, 3, 4)
                parfor (i in 1:3 $options) { F[i, 1] = as.frame(matrix(i, 1, 1)); L[i] = 'a' + i }
                parfor (i in 1:3) parfor (j in 1:4 $options) R[i, j] = i / j
                print(toString(F)); print(toString(L))
                write(R * 2, 'out')""";
        assertThat(sameAsInMemory(text, ", resultmerge=LOCAL_FILE", AMPLE)
                        .count("results merged through a scratch file"))
                .isEqualTo(5);
    }

    @Test
    void aStoredResultCanBeUpdatedAgainAndEarlierCopiesKeepTheirCells() throws IOException {
        String text = """
                R = matrix(0, 600, 400)
                parfor (i in 1:600) R[i, ] = rand(rows=1, cols=400)
                Old = R
                for (k in 1:12) parfor (i in 1:600) R[i, ] = R[i, ] / 2 + k
                R[2, 3] = 7
                R[5:6, ] = Old[1:2, ]
                print(sum(Old[600, ]))
                write(R, 'out', format='binary')""";
        assertThat(sameAsInMemory(text, "", SCARCE).count("results merged into scratch tiles"))
                .isEqualTo(13);
    }

    /** The tiles of the binary format show whether the matrix was sparse. */
    @Test
    void aResultThatIsFilledAndClearedAgainIsSparseOnEveryPath() throws IOException {
        String body = "R[1:700, ] = matrix(2 - i, 700, 4000); R[i, i] = 5";
        String text = fills("5000, 4000", "1:2, check=0", body, "binary");
        assertThat(sameAsInMemory(text, "", SCARCE).count("results merged into scratch tiles"))
                .isOne();
    }

    @Test
    void aResultThatStaysSparseNeedsNoFile() throws IOException {
        Ran ran = sameAsInMemory(fills("5000, 4000", "1:4000", "R[i, i] = i", "text"), "", 16 * SCARCE);
        assertThat(ran.count("results merged in memory")).isOne();
        assertThat(ran.count("scratch files")).isZero();
    }

    @Test
    void aRemoteBackendFindsTheFileUnlessItMayChange() {
        make("csv", 1);
        String text = sums("read('x')", 6, "(i * 100 - 99):(i * 100), ").replace("$options", ", mode=REMOTE_SPARK_DP");
        Map<String, Boolean> found = Map.of(
                text,
                true,
                text.replace("S = X", "write(i, 'y' + i); S = X"),
                false,
                text.replace("R = matrix", "write(X, 'x', format='csv'); R = matrix"),
                false);
        found.forEach((script, atItsPath) -> {
            ByteBackend remote = new ByteBackend(wire, 1);
            Ran ran = run(script, AMPLE, settings -> settings.backend(ParforOptions.Mode.REMOTE_SPARK_DP, remote));
            assertThat(ran.transcript.error()).isEmpty();
            assertThat(ran.count("files indexed")).isOne();
            assertThat(requireNonNull(remote.inputs.get("X")).file() != null).isEqualTo(atItsPath);
        });
    }

    @ParameterizedTest
    @CsvSource({"1", "0.05"})
    void anInputWithNoPatternIsStreamedToARemoteBackend(double sparsity) throws IOException {
        make("binary", sparsity);
        String text = sums("read('x')", 20, "as.scalar(sample(600, 1)), ");
        Ran ran = sameAsInMemory(text, "", SCARCE / 4, new ByteBackend(wire, 1)::takeOver);
        assertThat(ran.count("file splits parsed")).isPositive();
    }

    @Test
    void scratchFilesHaveNoNameAndAreClosedAfterAFailure() throws IOException {
        String text = fills(
                "600, 400", "1:600", "R[i, ] = rand(rows=1, cols=400); if (i == 590) { print(i); stop('no') }", "csv");
        List<String> seen = new ArrayList<>();
        Ran ran = run(
                text.replace("$options", ", par=1"),
                SCARCE,
                settings -> settings.output(line ->
                        seen.addAll(List.of(requireNonNull(scratch.toFile().list())))));
        assertThat(ran.transcript.error()).contains("no");
        assertThat(seen).isEmpty();
        for (File descriptor : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                assertThat(Files.readSymbolicLink(descriptor.toPath()).toString())
                        .doesNotStartWith(scratch.toString());
            } catch (NoSuchFileException e) {
                // That of the listing itself.
            }
        }
    }

    @Test
    void aFolderThatCannotTakeTheFileIsNamed() {
        Ran ran = run(
                "R = matrix(0, 3, 1)\nparfor (i in 1:3, resultmerge=LOCAL_FILE) R[i, 1] = i\nprint(sum(R))",
                AMPLE,
                settings -> settings.scratchFolder(folder.resolve("absent")));
        assertThat(ran.transcript.error())
                .contains(
                        "test.dml:2",
                        "cannot make a scratch file in " + folder.resolve("absent") + ": no such file or folder");
    }
}
