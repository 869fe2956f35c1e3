package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Cli;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.tests.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code profile=1}, {@code --report} and interruption, through the command. */
@Timeout(120)
class ProfilingTest {
    @TempDir
    Path folder;

    private String page() throws IOException {
        return Files.readString(folder.resolve("run.html"));
    }

    private static List<Long> numbers(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> Long.parseLong(match.group(1).replace(",", "")))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "cluster"})
    void theProfileAndThePageAccountForEveryIteration(String mode) throws IOException {
        Outcome outcome = Outcome.of(
                folder,
                "--mode",
                mode,
                "--threads",
                "2",
                "--report",
                "run.html",
                "-s",
                "s = 0; for (k in 1:2) parfor (i in 1:60, par=3, taskpartitioner=FIXED, tasksize=5, profile=1) s += i; print(s)");
        assertThat(outcome.out()).isEqualTo("3660\n");
        assertThat(outcome.err())
                .contains(
                        "60 iterations in",
                        "planning",
                        "partitioning",
                        "worker set-up",
                        "execution",
                        "merge",
                        "worker 3: ",
                        "idle");
        assertThat(outcome.err().contains("on 127.0.0.1:")).isEqualTo(mode.equals("cluster"));
        assertThat(numbers("tasks?, (\\d+) iterations?", outcome.err()).stream()
                        .mapToLong(count -> count)
                        .sum())
                .isEqualTo(120);
        assertThat(page())
                .contains(
                        "<b>120</b><span>iterations run",
                        "over 2 entries",
                        "title=\"worker 1: ",
                        "taskpartitioner is given");
    }

    @Test
    void usersTextStaysTextAlsoWhenTheRunFails() throws IOException {
        String name = "<img src=x>&\".dml";
        Files.writeString(
                folder.resolve(name),
                "# </td><script>alert(1)</script>\nparfor (i in 1:4) if (i == 3) stop('<img src=y>')");
        Outcome outcome = Outcome.of(folder, "run", name, "--report", "run.html");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(page())
                .contains(
                        "did not finish",
                        "FIRST FAILED",
                        "&lt;img src=x&gt;&amp;&quot;.dml",
                        "&lt;img src=y&gt;",
                        "# &lt;/td&gt;&lt;script&gt;")
                .doesNotContain("<img", "<script", "http:", "https:", "url(");
    }

    @Test
    void aScriptThatDoesNotParseHasAPageToo() throws IOException {
        assertThat(Outcome.of(folder, "-s", "x = (", "--report", "run.html").status())
                .isEqualTo(1);
        assertThat(page()).contains("did not finish", "error: ", "<td>x = (</td>");
    }

    @Test
    void timeCountsWhereAnOperationWasWritten() throws IOException {
        Outcome.of(folder, "--report", "run.html", "-s", """
                X = rand(rows=300, cols=300)
                s = 0
                parfor (i in 1:60) {
                  Y = inv(X + i)
                  s += as.scalar(Y[1, 1])
                }
                print(s)
                """);
        assertThat(page()).contains("the costliest line is &lt;script&gt;:4,");
    }

    @Test
    void manyEntriesMakeASmallPage() throws IOException {
        Outcome.of(
                folder,
                "--threads",
                "1",
                "--report",
                "run.html",
                "-s",
                "s = 0; for (k in 1:20000) parfor (i in 1:2) s += i; print(s)");
        assertThat(page()).contains("over 20,000 entries").hasSizeLessThan(100_000);
    }

    @ParameterizedTest
    @CsvSource({"., it is a folder", "no/run.html, there is no folder", "other.dml, the name of a script"})
    void aReportThatCannotBeWrittenIsRefusedBeforeTheRun(String name, String cause) {
        Outcome outcome = Outcome.of(folder, "-s", "print(1)", "--report", name);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("cannot write the report", cause);
    }

    @Test
    void aSimulationDrawsEachPartitionerWithItsReruns() throws IOException {
        Outcome outcome = Outcome.of(
                folder,
                "simulate --workers 3 --iterations 300 --kill 1@300ms --detection 300ms --report run.html"
                        .split(" ", 0));
        assertThat(outcome.status()).isZero();
        assertThat(page()).contains("<h2>default", "<h2>STATIC", "FIRST UNUSED", "RERUN MERGED", "title=\"worker 0: ");
    }

    @Test
    void aReplayShowsProgressAndCanBeInterrupted() throws Exception {
        Outcome.of(folder, "-lineage", "-s", "x = 0; while (x < 3) { x = x + 1 }; write(x, 'x')");
        Path trace = folder.resolve("x.lineage");
        Files.writeString(trace, Files.readString(trace).replace("x + 1", "x - 1"));
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Cli cli = Cli.onTerminal(folder, OutputStream.nullOutputStream(), err)) {
            CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                    () -> cli.run("replay", "x.lineage"),
                    work -> ThreadBudget.newThread(work).start());
            while (!status.isDone() && !err.toString(UTF_8).contains("while <script>:1")) {
                Thread.sleep(20);
            }
            cli.interrupt();
            assertThat(status.join()).isEqualTo(130);
        }
        assertThat(err.toString(UTF_8)).contains("\nerror: interrupted").doesNotContain("--checkpoint");
    }

    @Test
    void anInterruptedRunSaysHowToResumeAndThenResumes() throws Exception {
        // The last iteration waits for a gate that opens between the runs.
        Path gate = Files.writeString(folder.resolve("gate.csv"), "0\n");
        String[] command = {"--threads", "1", "--checkpoint", "kept", "--par", "2", "-s", """
            parfor (i in 1:2) {
              if (i == 2) { print("waiting"); while (sum(read("gate.csv", format="csv")) == 0) { x = 1 } }
            }
            """};
        CountDownLatch waiting = new CountDownLatch(1);
        OutputStream out = new OutputStream() {
            @Override
            public void write(int value) {
                waiting.countDown();
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Cli cli = new Cli(folder, out, err)) {
            CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                    () -> cli.run(command), work -> ThreadBudget.newThread(work).start());
            waiting.await();
            cli.interrupt();
            assertThat(status.join()).isEqualTo(130);
        }
        assertThat(err.toString(UTF_8)).contains("error: interrupted", "run the same command again", "kept");
        Files.writeString(gate, "1\n");
        assertThat(Outcome.of(folder, command).err()).contains("1 of 2 iterations are done already");
    }
}
