package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.tests.Outcome;
import dev.weft.tests.StartsProcesses;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Starts the real launcher and the packaged jar, in a folder that stands for a fresh clone. There, a stand-in for
 * Maven counts its calls and copies the jars that this build has made.
 */
@StartsProcesses
class LauncherIT {
    private static final List<String> JVM_OPTIONS =
            List.of("WEFT_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final String MAVEN = """
            #!/bin/sh
            echo chatter
            echo build >>builds.txt
            for word; do
              case $word in -Dmodule.folder=*) exec cp -R "$BUILT/../../cluster/target/module" "${word#*=}" ;; esac
            done
            [ ! -e cli/src/main/broken ] && mkdir -p cli/target && cp "$BUILT/weft.jar" cli/target
            """;

    @TempDir
    Path folder;

    private Path home;
    private Path launcher;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void layOutAClone() throws IOException {
        home = folder.resolve("a clone");
        Path part = Path.of("cli/src/main/launcher/checkout.sh");
        Files.createDirectories(home.resolve(part).getParent());
        Files.copy(Outcome.PROJECT.resolve(part), home.resolve(part));
        Files.createFile(home.resolve("pom.xml"));
        Files.createFile(home.resolve("cli/pom.xml"));
        launcher = Files.copy(Outcome.PROJECT.resolve("weft"), home.resolve("weft"));
        Path tools = Files.createDirectory(folder.resolve("tools"));
        Files.setPosixFilePermissions(
                Files.writeString(tools.resolve("mvn"), MAVEN), PosixFilePermissions.fromString("rwx------"));
        environment.put("PATH", tools + ":" + System.getenv("PATH"));
        environment.put("BUILT", Outcome.PROJECT.resolve("cli/target").toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("LC_ALL", "C");
    }

    @Test
    void buildsOnceWhenTwoStartTogether() throws Exception {
        Process first = start("-s", "print(1)");
        Process second = start("-s", "print(2)");
        assertThat(finish(first).out()).isEqualTo("1\n");
        assertThat(finish(second).out()).isEqualTo("2\n");
        assertThat(weft("-s", "print(3)")).isEqualTo(Outcome.success("3\n"));
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void buildsAgainAfterAChangeAndNeverRunsStaleJars() throws Exception {
        assertThat(weft("--version").out()).matches("weft \\d\\S+\n");

        Path fault = Files.createFile(home.resolve("cli/src/main/broken"));
        for (int attempt = 0; attempt < 2; attempt++) {
            Outcome broken = weft("--version");
            assertThat(broken.err()).contains("chatter", "the build failed");
            assertThat(broken.out()).isEmpty();
            assertThat(broken.status()).isEqualTo(1);
        }

        Files.delete(fault);
        assertThat(weft("--version").status()).isZero();
        assertThat(builds()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noticesAnEditThatKeepsTheOldDate(boolean onBusyBox) throws Exception {
        if (onBusyBox) {
            environment.put("PATH", BusyBox.path(folder, environment.get("PATH")));
        }
        Path source = Files.writeString(home.resolve("cli/src/main/source"), "one");
        FileTime date = Files.getLastModifiedTime(source);
        weft("--version");
        assertThat(weft("-s", "print(1)")).isEqualTo(Outcome.success("1\n"));
        assertThat(builds()).isEqualTo(1);

        Files.setLastModifiedTime(Files.writeString(source, "two"), date);

        assertThat(weft("-s", "print(2)").out()).isEqualTo("2\n");
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void needsNoBuildOnceItIsReadOnly() throws Exception {
        weft("--version");
        assertThat(run("chmod", "-R", "a-w", home.toString())).isEqualTo(Outcome.success(""));
        // The same JDK, as another user may name it.
        environment.put("JAVA_HOME", System.getProperty("java.home") + "/.");

        assertThat(weft("-s", "print(1)")).isEqualTo(Outcome.success("1\n"));
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void givesWayToTheUsersCollectorAndHeapInEachVariable() throws Exception {
        weft("--version");
        Files.writeString(folder.resolve("options"), "-XX:+UseParallelGC");
        for (String variable : JVM_OPTIONS) {
            assertThat(flagsWith(variable, "-XX:+UseG1GC\t-XX:MaxRAMPercentage=20 -Xmn8m"))
                    .contains("UseG1GC = true", "MaxRAMPercentage = 20.0", "MaxNewSize = " + (8 << 20));
        }
        assertThat(flagsWith("JDK_JAVA_OPTIONS", "@options")).contains("UseParallelGC = true");
        assertThat(flagsWith("_JAVA_OPTIONS", "-XX:VMOptionsFile=options")).contains("UseParallelGC = true");
        assertThat(flagsWith("WEFT_JAVA_OPTS", "-XX:+UseCompressedOops -XX:ActiveProcessorCount=4"))
                .contains("UseSerialGC = true", "MaxRAMPercentage = 75.0", "MaxNewSize = " + (32 << 20));
        assertThat(flagsWith("WEFT_JAVA_OPTS", "-XX:ActiveProcessorCount=64 -Xmx2g"))
                .contains("UseParallelGC = true", " NewSize = " + (32 << 20), "MaxNewSize = " + (128 << 20));
        assertThat(flagsWith("_JAVA_OPTIONS", "-Xmx48m")).contains("MaxNewSize = " + (16 << 20));
    }

    @Test
    void modulesAreSoughtOnlyForWhatWeftLacks() throws Exception {
        Path services = Files.createDirectories(folder.resolve("a module/META-INF/services"));
        Files.writeString(services.resolve("dev.weft.builtin.BuiltinFamily"), "com.example.Gone");
        Files.writeString(services.resolve("dev.weft.io.format.FileFormat"), "com.example.Gone");
        Files.writeString(folder.resolve("m.csv"), "1,2\n");
        environment.put("WEFT_CLASSPATH", folder.resolve("a module").toString());

        assertThat(weft("-s", "print(sum(read('m.csv')))").out()).isEqualTo("3.0\n");
        assertThat(weft("-s", "print(gone(1))").err())
                .contains("cannot load a module", "com.example.Gone")
                .doesNotContain("\tat ");
    }

    private String flagsWith(String variable, String options) throws Exception {
        environment.put(variable, "-XX:+PrintFlagsFinal " + options);
        Outcome outcome = weft("-s", "print(1)");
        environment.remove(variable);
        assertThat(outcome.out()).as(outcome.err()).isEqualTo("1\n");
        return outcome.err().replaceAll(" +", " ");
    }

    @Test
    void buildsAModuleOnceWhenRunsFirstNeedIt() throws Exception {
        weft("--version");
        assertThat(home.resolve("target/launcher/cluster")).doesNotExist();
        String[] command = {"-s", "parfor (i in 1:2, mode=CLUSTER) { print(i) }"};

        Outcome first = weft(command);

        assertThat(first.out()).as(first.err()).isEqualTo("1\n2\n");
        assertThat(first.err()).contains("Building Weft's cluster module");
        assertThat(weft("--build", "cluster")).isEqualTo(Outcome.success(""));
        assertThat(weft("--build", "sparks").err()).contains("no module 'sparks'");
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void saysThatAModuleCouldNotBeBuilt() throws Exception {
        weft("--version");
        environment.put("BUILT", folder.resolve("nowhere").toString());

        Outcome outcome = weft("status");

        assertThat(outcome.err()).contains("chatter", "cluster module, which could not be built");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void takesOverTheLockOfAKilledBuild() throws Exception {
        Process gone = new ProcessBuilder("true").start();
        gone.waitFor();
        Files.createDirectory(home.resolve("target"));
        Files.createSymbolicLink(home.resolve("target/launcher.lock"), Path.of(Long.toString(gone.pid())));
        assertThat(weft("-s", "print(1)").out()).isEqualTo("1\n");
    }

    @Test
    void worksThroughALinkAndInUtf8UnderAnyLocale() throws Exception {
        Files.createSymbolicLink(folder.resolve("tools/weft"), Path.of("../a clone/weft"));
        // Through a file, since this JVM would encode the arguments by its own locale.
        launcher = Files.writeString(folder.resolve("call"), """
                #!/bin/sh
                echo 'print($1 + "∑")' >é.dml
                weft run é.dml -args ü
                rm é.dml
                """);
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        assertThat(weft().out()).isEqualTo("ü∑\n");
    }

    @Test
    void showsOutputWhileTheScriptStillRuns() throws Exception {
        assertThat(start("-s", "print('early'); while (TRUE) { x = 1 }")
                        .inputReader(UTF_8)
                        .readLine())
                .isEqualTo("early");
    }

    @Test
    void showsProgressOnATerminalAndStopsAtCtrlC() throws Exception {
        // The first iteration never ends, so the files of the others stay staged.
        Files.writeString(folder.resolve("long.dml"), """
                print("started")
                parfor (i in 1:4, par=2) {
                  while (i == 1) { x = 1 }
                  write(matrix(i, 1, 1), "out/" + i + ".csv", format="csv")
                }
                """);
        Path out = Files.createDirectory(folder.resolve("out"));
        // A build that was started in the background ignores SIGINT, and a shell cannot undo that for its children.
        assumeTrue(run("env", "--default-signal=INT", "true").status() == 0);
        Process terminal =
                startOnTerminal("exec env --default-signal=INT \"$WEFT\" run long.dml --threads 2 --report run.html");
        StringBuilder seen = new StringBuilder();
        while (!seen.toString().contains(" 3/4 ")) {
            int next = terminal.getInputStream().read();
            assertThat(next).as("%s", seen).isNotNegative();
            seen.append((char) next);
        }
        assertThat(out).isNotEmptyDirectory();
        terminal.getOutputStream().write(3);
        terminal.getOutputStream().flush();
        Outcome rest = finish(terminal);

        assertThat(seen + rest.out())
                .contains("started\r\n", "parfor long.dml:2 [", "2 workers", "\nerror: interrupted", "--checkpoint");
        assertThat(rest.status()).isEqualTo(130);
        assertThat(out).isEmptyDirectory();
        assertThat(folder.resolve("run.html")).content(UTF_8).contains("interrupted", "parfor at long.dml:2");
    }

    @ParameterizedTest
    @CsvSource({"'', true", "--quiet, false", "| cat, false", "2>&1 | cat, false", ">/dev/null, true"})
    void showsProgressOnlyWhereItDisturbsNothing(String suffix, boolean shown) throws Exception {
        String script = "'end = time() + 2e9; while (time() < end) { x = 1 }'";
        Outcome outcome = finish(startOnTerminal("\"$WEFT\" -s " + script + " " + suffix));
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out().contains("while <script>:1")).as(outcome.out()).isEqualTo(shown);
    }

    /** Through the {@code script} of util-linux, which gives a command a pseudo-terminal. */
    private Process startOnTerminal(String command) throws IOException {
        Path script = Path.of("/usr/bin/script");
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(script));
        environment.putAll(Map.of("WEFT", launcher.toString(), "TERM", "xterm", "SHELL", "/bin/sh"));
        launcher = script;
        return start("-qec", command, "/dev/null");
    }

    @Test
    void endsQuietlyOnAClosedPipe() throws Exception {
        weft("--version");
        Process process = start("-s", "while (TRUE) { print('more') }");
        try (BufferedReader out = process.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("more");
        }
        assertThat(process.waitFor()).isEqualTo(141);
        assertThat(process.getErrorStream()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"print(sum(cumsum(seq(1, 1e8))))", "parfor (i in 1:4, par=2) { print(median(seq(i, 1e8))) }"})
    void saysHowToRaiseTheHeap(String script) throws Exception {
        environment.put("WEFT_JAVA_OPTS", "-Xmx200m");
        Outcome outcome = weft("-s", script);
        assertThat(outcome.err()).contains("memory", "WEFT_JAVA_OPTS=-Xmx").doesNotContain("\tat ");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void theArchiveCoversTheParserActorsKernelsAndCsvAndMayBeDamaged() throws Exception {
        // JDK 17 archives no class of a jar whose path has a space.
        home = Files.move(home, folder.resolve("clone"));
        launcher = home.resolve("weft");
        Path training = Path.of("cli/src/main/training/training.dml");
        Files.createDirectory(home.resolve(training).getParent());
        Files.copy(Outcome.PROJECT.resolve(training), home.resolve(training));
        weft("--version");

        environment.put("WEFT_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");
        Outcome outcome = weft("run", home.resolve(training).toString(), "--threads", "2", "-nvargs", "folder=out");
        assertThat(outcome.err()).isEmpty();
        List<String> loaded = Files.readAllLines(folder.resolve("loaded.txt"));
        for (String name : List.of(
                "syntax.DmlParser",
                "actors.Coordinator",
                "io.csv.CsvMatrixReader",
                "kernel.strip.VectorLaneLoops",
                "jdk.incubator.vector.DoubleVector")) {
            assertThat(loaded)
                    .filteredOn(line -> line.contains(name + " "))
                    .as(name)
                    .singleElement()
                    .asString()
                    .contains("shared objects file");
        }

        Path archive = home.resolve("target/launcher/classes.jsa");
        Files.delete(archive);
        Files.writeString(archive, "not an archive");
        assertThat(weft("-s", "print(1)")).isEqualTo(Outcome.success("1\n"));
    }

    private int builds() throws IOException {
        return Files.readAllLines(home.resolve("builds.txt")).size();
    }

    private Outcome weft(String... args) throws Exception {
        return finish(start(args));
    }

    private static Outcome run(String... command) throws Exception {
        return finish(new ProcessBuilder(command).start());
    }

    private Process start(String... args) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(launcher.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(args));
        builder.environment().keySet().removeAll(JVM_OPTIONS);
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static Outcome finish(Process process) throws Exception {
        // Both at once, since a process stops when either pipe is full.
        FutureTask<byte[]> err = new FutureTask<>(process.getErrorStream()::readAllBytes);
        new Thread(err).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, new String(err.get(), UTF_8));
    }
}
