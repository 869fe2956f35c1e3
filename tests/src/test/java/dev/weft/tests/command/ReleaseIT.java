package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Outcome;
import dev.weft.tests.StartsProcesses;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive outside the checkout, and uses it. */
@StartsProcesses
class ReleaseIT {
    private static final String VERSION = System.getProperty("weft.version");

    @TempDir
    Path folder;

    private Path home;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeAll
    static void needsAFullBuild() {
        assumeTrue(System.getProperty("quick") == null, "a quick build makes no archive");
    }

    @BeforeEach
    void unpack() throws Exception {
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // No folder can be made in a file, so these runs have no cache.
        environment.put(
                "XDG_CACHE_HOME", Files.createFile(folder.resolve("no cache")).toString());
        environment.putAll(Map.of("WEFT_JAVA_OPTS", "", "SPARK_HOME", ""));
        assertThat(run(
                        "tar",
                        "xzf",
                        Outcome.PROJECT
                                .resolve("cli/target/weft-" + VERSION + ".tar.gz")
                                .toString()))
                .isEqualTo(Outcome.success(""));
        home = folder.resolve("weft-" + VERSION);
    }

    @Test
    void runsTheMainExampleThroughALinkFromAPathWithSpacesAndWritesNothingThere() throws Exception {
        home = Files.move(home, folder.resolve("an install"));
        Path link = Files.createSymbolicLink(folder.resolve("weft"), Path.of("an install/bin/weft"));
        Outcome before = run("find", "an install");

        assertThat(run(link.toString(), "run", "an install/examples/cross-validation.dml"))
                .isEqualTo(Outcome.success(Files.readString(Outcome.PROJECT.resolve("tests/cross-validation.out"))));
        assertThat(weft("--version").out()).isEqualTo("weft " + VERSION + "\n");
        assertThat(run("find", "an install")).isEqualTo(before);
        assertThat(run("find", "an install", "!", "-perm", "-004", "-o", "-perm", "-002")
                        .out())
                .isEmpty();
    }

    @Test
    void keepsItsClassesInACacheThatItTrustsOnlyWhileItIsPrivate() throws Exception {
        Path cache = folder.resolve("my cache");
        environment.put("XDG_CACHE_HOME", cache.toString());
        assertThat(startsFromTheCache()).isTrue();
        Outcome made = run("ls", "-i", "my cache/weft");
        assertThat(made.out()).hasLineCount(2);

        for (Path exposed : List.of(cache, cache.resolve("weft"))) {
            Files.setPosixFilePermissions(exposed, PosixFilePermissions.fromString("rwxrwx---"));
            assertThat(startsFromTheCache()).isFalse();
            Files.setPosixFilePermissions(exposed, PosixFilePermissions.fromString("rwx------"));
        }
        assertThat(startsFromTheCache()).isTrue();
        assertThat(run("ls", "-i", "my cache/weft")).isEqualTo(made);
    }

    @Test
    void startsFromTheCacheOnBusyBoxAndFillsItAgainForAnotherJar() throws Exception {
        environment.put("PATH", BusyBox.path(folder, System.getenv("PATH")));
        environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        assertThat(startsFromTheCache()).isTrue();

        Files.setLastModifiedTime(home.resolve("lib/weft.jar"), FileTime.fromMillis(0));
        assertThat(run("chmod", "-R", "a-w", home.toString())).isEqualTo(Outcome.success(""));
        assertThat(startsFromTheCache()).isTrue();
    }

    private boolean startsFromTheCache() throws Exception {
        environment.put("WEFT_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");
        assertThat(weft("-s", "print(1)")).isEqualTo(Outcome.success("1\n"));
        return Files.readString(folder.resolve("loaded.txt")).contains("DmlParser source: shared objects file");
    }

    @Test
    void hasTheClusterModule() throws Exception {
        assertThat(weft("run", home + "/examples/cluster.dml", "-seed", "1", "-nvargs", "shuffles=200")
                        .out())
                .startsWith("measurement 1 differs");
    }

    @Test
    void takesSparkFromSparkHome() throws Exception {
        String[] example = {"run", home + "/examples/spark.dml", "-stats", "-nvargs", "series=100"};
        assertThat(weft(example).err()).contains("SPARK_HOME is not set");

        Path jars = Files.createDirectories(folder.resolve("spark/jars"));
        try (DirectoryStream<Path> built =
                Files.newDirectoryStream(Outcome.PROJECT.resolve("spark-bridge/target/module"))) {
            for (Path jar : built) {
                if (!jar.getFileName().toString().startsWith("weft-")) {
                    Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
                }
            }
        }
        environment.put("SPARK_HOME", jars.getParent().toString());
        Outcome outcome = weft(example);
        assertThat(outcome.out()).as(outcome.err()).startsWith("series 42 is off");
        assertThat(outcome.err()).contains("spark-dp (S by row)");
    }

    @Test
    void completesCommandsAndOptions() throws Exception {
        assertThat(completions("re")).containsExactly("replay");
        assertThat(completions("")).contains("run", "check", "node", "status", "simulate");
        assertThat(completions("run", "-l")).containsExactly("-lineage");
        assertThat(completions("replay", "--o")).containsExactly("--output");
        assertThat(completions("-f", "x.dml", "--mode", "sp")).containsExactly("spark", "spark-dp");
        assertThat(completions("run", "exam")).isEmpty();
    }

    private List<String> completions(String... words) throws Exception {
        String script = """
                . "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _weft "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
                for word in "${COMPREPLY[@]}"; do echo "$word"; done""";
        Stream<String> bash = Stream.of("bash", "-c", script, home + "/completion/weft.bash", home + "/bin/weft");
        return run(Stream.concat(bash, Stream.of(words)).toArray(String[]::new))
                .out()
                .lines()
                .toList();
    }

    @Test
    void theNoticeNamesEveryLibrary() throws IOException {
        List<String> groups = Files.readAllLines(Outcome.PROJECT.resolve("release/target/libraries.txt")).stream()
                .filter(line -> line.contains(":jar:"))
                .map(line -> "(" + line.substring(0, line.indexOf(':')).strip() + ")")
                .toList();
        assertThat(groups).isNotEmpty();
        assertThat(home.resolve("NOTICE")).content(UTF_8).contains(groups);
        assertThat(List.of("LICENSE", "CHANGELOG.md", "conf/cluster.conf", "completion/_weft"))
                .allSatisfy(name -> assertThat(home.resolve(name)).isNotEmptyFile());
    }

    @Test
    void theLibraryHasSourcesAndJavadocOfItsApiAlone() throws IOException {
        assertThat(entries("actors/target/weft", "sources")).contains("dev/weft/Weft.java");
        assertThat(entries("engine/target/weft-engine", "sources")).contains("dev/weft/exec/Script.java");
        assertThat(entries("actors/target/weft", "javadoc"))
                .contains("dev/weft/Weft.html")
                .noneMatch(name -> name.startsWith("dev/weft/actors"));
    }

    private static List<String> entries(String stem, String kind) throws IOException {
        Path jar = Outcome.PROJECT.resolve(stem + "-" + VERSION + "-" + kind + ".jar");
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    private Outcome weft(String... args) throws IOException, InterruptedException {
        return run(Stream.concat(Stream.of(home + "/bin/weft"), Stream.of(args)).toArray(String[]::new));
    }

    private Outcome run(String... command) throws IOException, InterruptedException {
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, Files.readString(err));
    }
}
