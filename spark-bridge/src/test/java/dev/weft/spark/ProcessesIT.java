package dev.weft.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Loop;
import dev.weft.Mode;
import dev.weft.Weft;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars, in processes of their own. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessesIT {
    private static final Path MODULE = Path.of("target/module").toAbsolutePath();
    private static final Path WEFT_JAR = Rig.PROJECT.resolve("cli/target/weft.jar");
    private static final Pattern WORKED = Pattern.compile("executor \\d+ \\(pid (\\d+) on [^)]*\\)=(\\d+)");

    private static final String SUM = "s = 0; parfor (i in 1:10) s += i; print(s)";

    /** The first loop has both executors start, and the last finds half of its cached partitions gone. */
    private static final String THREE_LOOPS = """
            X = rand(rows=400, cols=50, seed=1); R = matrix(0, 400, 1); s = 0.1; n = 0; H = matrix(0, 7, 1)
            for (round in 1:3) {
              parfor (i in 1:400, profile=1) {
                started = time()
                while (round == 2 & time() - started < 15e6) {}
                x = sum(X[i, ]) + sum(rand(rows=3, cols=1))
                R[i, 1] = R[i, 1] + x; s += x; n += 1; H[i %% 7 + 1, 1] += x
                if (i %% 50 == 0) print(round + " at " + i)
              }
            }
            print(n + " " + s + " " + sum(R) + toString(H, decimal=17))
            write(R, "r")
            """;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private Process java(Map<String, String> environment, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp"))));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Files.createDirectories(folder.resolve("work")).toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().keySet().removeAll(List.of("SPARK_HOME", "SPARK_CONF_DIR"));
        builder.environment().putAll(environment);
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private String err() throws IOException {
        return Files.readString(folder.resolve("err"));
    }

    private List<String> linesOf(Process process, Consumer<String> each) throws Exception {
        List<String> lines = new ArrayList<>();
        try (BufferedReader out = process.inputReader(UTF_8)) {
            out.lines().forEach(each.andThen(lines::add));
        }
        assertThat(process.waitFor()).as(err()).isZero();
        return lines;
    }

    @Test
    void survivesTheDeathOfOneOfTwoExecutorsUnderSparkSubmit() throws Exception {
        String script =
                Files.writeString(folder.resolve("loops.dml"), THREE_LOOPS).toString();
        List<String> local = linesOf(
                java(Map.of(), "-jar", WEFT_JAR.toString(), "-f", script, "-seed", "5", "-lineage"), line -> {});
        Path trace = folder.resolve("work/r.lineage");
        String localTrace = Files.readString(trace);
        Files.delete(trace);
        Path home = layOutSpark();

        Process driver = java(
                environmentOf(home),
                "--add-modules=jdk.incubator.vector",
                "-cp",
                home.resolve("jars") + File.separator + "*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,1024]",
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.master.rest.enabled=false",
                "--conf",
                "spark.locality.wait=0",
                Path.of("target/weft-spark-submit.jar").toAbsolutePath().toString(),
                "-f",
                script,
                "-seed",
                "5",
                "-stats",
                "--mode",
                "spark-dp",
                "-lineage",
                "--report",
                "run.html");
        List<Long> executors = new ArrayList<>();
        List<String> remote = linesOf(driver, line -> {
            if (line.equals("2 at 50")) {
                List<ProcessHandle> running = driver.children().toList();
                running.forEach(executor -> executors.add(executor.pid()));
                running.get(0).destroyForcibly();
            }
        });

        assertThat(remote).isEqualTo(local);
        assertThat(remote).anyMatch(line -> line.startsWith("1200 "));
        List<MatchResult> worked = WORKED.matcher(err().substring(err().indexOf("Run time:")))
                .results()
                .toList();
        assertThat(executors).hasSize(2).doesNotContain(driver.pid());
        assertThat(worked).extracting(found -> Long.valueOf(found.group(1))).containsAll(executors);
        assertThat(worked.stream()
                        .mapToLong(found -> Long.parseLong(found.group(2)))
                        .sum())
                .isEqualTo(1200);
        assertThat(err()).contains("Spark tasks lost: 1").containsPattern("worker 1: .* on spark-dp");
        assertThat(trace).hasContent(localTrace);
        assertThat(folder.resolve("work/run.html")).content(UTF_8).contains("X by row) executor");
    }

    /** The iterations wait for each other, and the first executor has room for only two. */
    static final class Rendezvous {
        private Rendezvous() {}

        public static void main(String[] args) {
            String place = args[0];
            try (Weft weft = Weft.create()) {
                weft.run(Loop.range(0, 3)
                        .sum(i -> {
                            Files.createFile(Path.of(
                                    place, i + " on " + ProcessHandle.current().pid()));
                            while (new File(place).list().length < 3) {
                                Thread.sleep(20);
                            }
                            return i;
                        })
                        .mode(Mode.REMOTE_SPARK));
            }
            System.exit(0);
        }
    }

    @Test
    void aLoopAsksForMoreExecutorsUnderDynamicAllocation() throws Exception {
        Path met = Files.createDirectory(folder.resolve("met"));
        String classPath = System.getProperty("java.class.path");

        Process driver = java(
                environmentOf(layOutSpark()),
                "-cp",
                classPath,
                "--add-modules=jdk.incubator.vector",
                "-Dslf4j.provider=org.slf4j.nop.NOPServiceProvider",
                "-Dspark.master=local-cluster[2,2,1024]",
                "-Dspark.master.rest.enabled=false",
                "-Dspark.executor.cores=2",
                "-Dspark.executor.extraClassPath=" + classPath,
                "-Dspark.dynamicAllocation.enabled=true",
                "-Dspark.dynamicAllocation.shuffleTracking.enabled=true",
                Rendezvous.class.getName(),
                met.toString());

        assertThat(driver.waitFor()).as(err()).isZero();
        assertThat(Stream.of(met.toFile().list()).map(name -> name.substring(1)).distinct())
                .hasSize(2);
    }

    private static Map<String, String> environmentOf(Path sparkHome) {
        return Map.of("SPARK_HOME", sparkHome.toString(), "SPARK_SCALA_VERSION", "2.13", "SPARK_LOCAL_IP", "127.0.0.1");
    }

    @Test
    void theCommandTakesScalaAndItsSettingsFromSparkHome() throws Exception {
        Path home = layOutSpark();
        Path events = Files.createDirectory(folder.resolve("events"));
        Files.writeString(
                Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"), """
                spark.eventLog.enabled         true
                spark.eventLog.rolling.enabled false
                spark.eventLog.compress        false
                spark.eventLog.dir             %s
                spark.driver.host              not-for-embedded-spark.invalid
                spark.app.name                 site
                spark.authenticate.secret      hush-hush
                """.formatted(events));

        List<String> lines = linesOf(
                java(
                        environmentOf(home),
                        "-verbose:class",
                        "-Dspark.app.name=mine",
                        "-jar",
                        layOutCommand(),
                        "-s",
                        SUM,
                        "--mode",
                        "spark"),
                line -> {});

        assertThat(lines).contains("55").anyMatch(line -> line.matches(".* scala.Option .*/scala-library-.*"));
        assertThat(events.toFile().listFiles())
                .singleElement(InstanceOfAssertFactories.FILE)
                .content(UTF_8)
                .contains("\"App Name\":\"mine\"", "\"spark.driver.host\":\"127.0.0.1\"")
                .doesNotContain("hush-hush");
    }

    /** Returns the command's jar, which has the module beside it. */
    private String layOutCommand() throws IOException {
        Path app = Files.createDirectory(folder.resolve("app"));
        Files.createSymbolicLink(app.resolve("spark"), MODULE);
        return Files.copy(WEFT_JAR, app.resolve("weft.jar")).toString();
    }

    /** A home as Spark's launcher wants it, with none of Weft's jars. */
    private Path layOutSpark() throws IOException {
        Path jars = Files.createDirectories(folder.resolve("spark/jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            String name = jar.getFileName().toString();
            boolean sparks =
                    Files.exists(MODULE.resolve(name)) || name.matches("(scala-library|slf4j-api|jackson-core)-.*");
            if (sparks && !name.startsWith("weft-")) {
                Files.createSymbolicLink(jars.resolve(name), jar);
            }
        }
        return jars.getParent();
    }

    @Test
    void embeddedSparkIsQuietLeavesNothingAndLoadsOnlyWhenItIsNeeded() throws Exception {
        String jar = layOutCommand();
        // Too large for Spark's memory: read directly at first, then cached on disk, then read from there.
        String large =
                "X = matrix(1, 20000, 1000); s = 0; for (k in 1:3) parfor (i in 1:20000) s += sum(X[i, ]); print(s)";

        assertThat(linesOf(java(Map.of(), "-verbose:class", "-jar", jar, "-s", SUM), line -> {}))
                .contains("55")
                .noneMatch(line -> line.contains(".spark.") || line.contains("hadoop"));
        assertThat(linesOf(
                        java(
                                Map.of(),
                                "-Xmx512m",
                                "-Dspark.memory.fraction=0.3",
                                "-jar",
                                jar,
                                "-s",
                                large,
                                "--mode",
                                "spark-dp"),
                        line -> {}))
                .extracting(Double::valueOf)
                .containsExactly(6e7);
        assertThat(err()).isEmpty();
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        assertThat(folder.resolve("work")).isEmptyDirectory();
    }
}
