package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Main;
import dev.weft.tests.Outcome;
import dev.weft.tests.StartsProcesses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the command in a JVM of its own, with a heap of 256 MB, a full disk or a sudden end. */
@DisabledOnOs(OS.WINDOWS)
@StartsProcesses
class ScarcityTest {
    private static final String ENDLESS_WRITE = "write(matrix(0, 1000000, 1000000), 'm', format='csv')";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            print(sum(rand(rows=1e5, cols=1e4) %*% rand(rows=1e4, cols=1e4)))     => does not fit in the heap
            f = function(int n) return (int r) { r = f(n + 1) } print(f(1))      => calls are nested more than
            f = function(int n) { parfor (i in 1:2) { f(n + 1) print(i) } } f(1) => where a parfor counts as
            """)
    void refusesAScriptPastALimit(String script, String message) throws Exception {
        assertRefused(start("", script), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"for (i in 3:4)", "parfor (i in 3:4, par=2)"})
    void runningOutOfMemoryNamesTheLineAndTheCalls(String loop) throws Exception {
        String script = """
                f = function(int n) return (double s) {
                  L = list()
                  while (n > 0) L = append(L, rand(rows=1000, cols=1000))
                  s = length(L)
                }
                """ + loop + " print(f(i))";
        Process process = start("", script);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(output)
                .containsPattern("<script>:3:\\d+: error: out of memory")
                .containsPattern("<script>:6:\\d+: note: in this call of f");
        assertThat(output.contains("in the iteration i = 3")).isEqualTo(loop.startsWith("parfor"));
        assertThat(process.waitFor()).isEqualTo(1);
    }

    @Test
    void hugeMatricesThatAreNearlyEmptyNeedLittleMemory() throws Exception {
        String script = """
                S = matrix(0, 100000, 100000); S[1, 1] = 2; S[7, 90000] = 3
                W = matrix(S, rows=10, cols=1000000000, byrow=FALSE)
                print(as.scalar(W[7, 899990001]) + " " + sum(matrix(W, rows=100000, cols=100000, byrow=FALSE) != S))
                print(sum(cbind(W, W)) + " " + sum(W %*% t(W)) + " " + ncol(removeEmpty(target=W, margin="cols")))
                r = matrix(0, 1, 1000000000); r[1, 77] = 1
                X = matrix(0, 0, 10000)
                for (i in 1:20000) X = rbind(X, r[1, 1:10000])
                print(sum(X))
                """;
        assertThat(new String(start("", script).getInputStream().readAllBytes(), UTF_8))
                .endsWith("3.0 0.0\n10.0 13.0 2\n20000.0\n");
    }

    @ParameterizedTest
    @CsvSource({"'0,0\\n', 2000, unpacks to more than the limit", "1111, 16, this line is past the limit"})
    void refusesAFileThatUnpacksWithoutEnd(String text, int members, String message) throws Exception {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(text.translateEscapes().repeat(1 << 20).getBytes(UTF_8));
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("m.csv.gz"))) {
            for (int i = 0; i < members; i++) {
                member.writeTo(out);
            }
        }
        assertRefused(start("", "print(sum(read('m.csv.gz')))"), message);
        assertThat(files()).containsExactly("m.csv.gz");
    }

    @Test
    void aFullDiskLeavesTheOldFile() throws Exception {
        writeOldFile();
        assertRefused(start("ulimit -f 4000;", ENDLESS_WRITE), "cannot write m");
        assertThat(files()).containsExactly("m", "m.mtd");
        assertOldFileIsWhole();
    }

    @Test
    void soDoesACrash() throws Exception {
        writeOldFile();
        Process process = start("ulimit -f 4000000;", ENDLESS_WRITE);
        try {
            while (process.isAlive()
                    && files().stream()
                            .noneMatch(name -> folder.resolve(name).toFile().length() > 1 << 20)) {
                Thread.sleep(5);
            }
            assertThat(process.isAlive()).isTrue();
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertOldFileIsWhole();
    }

    private void writeOldFile() {
        assertThat(Outcome.of(folder, "-s", "write(seq(1, 4), 'm')").status()).isZero();
    }

    private void assertOldFileIsWhole() {
        assertThat(Outcome.of(folder, "-s", "print(sum(read('m')))")).isEqualTo(Outcome.success("10.0\n"));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.map(path -> path.getFileName().toString()).sorted().toList();
        }
    }

    private Process start(String limits, String script) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of("sh", "-c", limits + " exec \"$@\"", "sh", java));
        command.addAll(List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
        command.add("--add-modules=jdk.incubator.vector");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName(), "-s", script));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private static void assertRefused(Process process, String message) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(output).contains("<script>:1:", message).doesNotContain("\tat ");
        assertThat(process.waitFor()).isEqualTo(1);
    }
}
