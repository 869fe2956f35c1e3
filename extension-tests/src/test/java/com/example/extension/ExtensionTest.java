package com.example.extension;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Cli;
import dev.weft.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ExtensionTest {
    private static final String X = "X = matrix('3 -4 5 12', rows=2, cols=2); ";
    private static final String LOOP = X + "parfor (i in 1:2) { print(entryNorm(X[i, ], p=1)) }";

    @TempDir
    Path folder;

    @Test
    void aBuiltinIsCalledByNameOrAlias() {
        assertThat(run(X + "print(entryNorm(X[1, ])); print(lpNorm(p=1, x=X))")).isEqualTo("5.0\n24.0\n");
    }

    @Test
    void anEffectHappensOnceForEachCall() {
        assertThat(run(X + "X[traced(1), 1] += 1; unused = traced(2) + traced(2); print(sum(X))"))
                .isEqualTo("1\n2\n2\n17.0\n");
    }

    @Test
    void aWrongCallIsExplained() {
        assertThat(run(X + "print(entryNrom(X))")).contains("unknown function", "entryNorm");
        assertThat(run(X + "print(entryNorm(X, q=1))")).contains("has no parameter `q`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"m", "m.gz"})
    void aFormatIsFoundByItsSidecarOrItsFirstBytes(String name) throws IOException {
        String read = X + "print(sum(read('" + name + "') == X))";
        assertThat(run(X + "write(X, '" + name + "', format='raw')")).isEmpty();
        assertThat(run(read)).isEqualTo("4.0\n");

        Path sidecar = folder.resolve(name + ".mtd");
        assertThat(sidecar).content().contains("\"raw\"");
        Files.delete(sidecar);
        assertThat(run(read)).isEqualTo("4.0\n");
    }

    @Test
    void aFormatIsFoundByItsExtension() throws IOException {
        Files.writeString(folder.resolve("m.raw"), "1 1 1\n");

        assertThat(run("print(sum(read('m.raw')))")).contains("m.raw: this is not a raw matrix");
    }

    @Test
    void aFormatGetsTheChecksThatAllHave() {
        assertThat(run(X + "write(X, 'm', format='rwa')")).contains("libsvm, binary or raw");
        assertThat(run(X + "write(as.frame(X), 'm', format='raw')")).contains("the raw format holds no frame");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anOperatorBackendGetsTheRegionsThatItRunsCheapest() {
        String script = """
                X = rand(rows=400, cols=400, seed=1)
                mine = exp(sqrt(X))
                theirs = exp(sqrt(X * 1))
                if (TRUE) print(sum(mine == theirs))
                """;
        assertThat(run(script, "-explain", "hops"))
                .containsPattern("exp\\(%\\d\\)  # 400 x 400, 1.22 MB, region 1 on cells")
                .containsPattern("exp\\(%\\d\\)  # 400 x 400, 1.22 MB, region 2 on strips");
        assertThat(run(script, "-stats"))
                .startsWith("160000.0\n")
                .containsPattern(" 1  \\S+:2  fused<on cells>\\{exp\\(sqrt\\(X\\)\\)}");
    }

    @Test
    void aNodeThatHasTheModuleUsesIt() throws IOException {
        String files = X
                + "write(X, 'in', format='raw'); parfor (i in 1:2) { write(i * read('in'), 'out' + i, format='raw') };"
                + "print(sum(read('out2')))";

        assertThat(onNode(System.getProperty("java.class.path"), LOOP + ";" + files))
                .isEqualTo("7.0\n17.0\n32.0\n");
    }

    @Test
    void aNodeThatLacksTheModuleIsNamed() throws IOException {
        String without = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Files.exists(Path.of(entry, "META-INF/services/dev.weft.builtin.BuiltinFamily")))
                .collect(Collectors.joining(File.pathSeparator));

        assertThat(onNode(without, LOOP))
                .containsPattern("127.0.0.1:\\d+, a remote worker does not have the built-in `entryNorm`")
                .doesNotContain("\tat ");
    }

    private String onNode(String classPath, String script) throws IOException {
        String credential = folder.resolve("cluster.pem").toString();
        Process node = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Main.class.getName(),
                        "node",
                        "--port",
                        "0",
                        "--threads",
                        "1",
                        "--credential",
                        credential)
                .redirectErrorStream(true)
                .start();
        try {
            Pattern ready = Pattern.compile("Node (\\S+) is ready");
            String address = node.inputReader(UTF_8)
                    .lines()
                    .flatMap(line -> ready.matcher(line).results())
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            return run(script, "--mode", "cluster", "--cluster", address, "--credential", credential);
        } finally {
            node.destroyForcibly().onExit().join();
        }
    }

    /** What the command prints, errors included. */
    private String run(String script, String... options) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Cli cli = new Cli(folder, printed, printed)) {
            cli.run(Stream.concat(Stream.of("-s", script), Stream.of(options)).toArray(String[]::new));
        }
        return printed.toString(UTF_8);
    }
}
