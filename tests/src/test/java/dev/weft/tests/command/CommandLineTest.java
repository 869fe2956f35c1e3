package dev.weft.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeScripts() throws IOException {
        Files.writeString(
                folder.resolve("tuning.xml"), "<root><!-- note --><sysds.optlevel>2</sysds.optlevel><any/></root>");
        Files.writeString(folder.resolve("add.dml"), "print($a + $b)");
        Files.writeString(folder.resolve("positions.dml"), "print($1 + $2)");
    }

    private Outcome weft(String... args) {
        return Outcome.of(folder, args);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run add.dml -nvargs a=1 b=-3",
                "-f add.dml -nvargs a=1 b=-3 unused=x",
                "run -f add.dml -nvargs a=1 -nvargs b=-3",
                "run -nvargs a=1 b=-3 add.dml",
                "--par 7 -f add.dml -nvargs a=1 b=-3 -stats",
                "-stats run -explain add.dml -nvargs a=1 b=-3",
                "-stats 3 -explain hops -f add.dml -nvargs a=1 b=-3 --threads=1",
                "-exec singlenode -config tuning.xml --mode local -seed -5 -f add.dml -nvargs a=1 b=-3",
                "-f positions.dml -args 1 -3 --par 2",
                "-args -3 1 -f positions.dml"
            })
    void takesOptionsInAnyOrder(String line) {
        Outcome outcome = weft(line.split(" "));
        assertThat(outcome.out()).as(outcome.err()).isEqualTo("-2\n");
        assertThat(outcome.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a=b", "two words", "@add.dml", "${user.home}", "other.dml", "é∑😀", "\"quoted\"", ""})
    void passesValuesUnchanged(String value) {
        assertThat(weft("-s", "print($v)", "-nvargs", "v=" + value)).isEqualTo(Outcome.success(value + "\n"));
        assertThat(weft("-s", "print($1)", "-args", value)).isEqualTo(Outcome.success(value + "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run                                | no script is given
            add.dml                            | weft run add.dml
            walk                               | unknown command
            run add.dml a=1                    | values for a script follow -args or -nvargs
            -f add.dml -s x=1                  | second script
            -f                                 | -f
            -f add.dml --pra 7                 | --pra
            -f add.dml -args 1 --pra 7         | --pra
            -f add.dml -args 1 -nvargs a=1     | cannot be given together
            -f add.dml -nvargs a               | -nvargs takes NAME=VALUE
            -f add.dml -nvargs =1              | -nvargs takes NAME=VALUE
            -f add.dml --par 0                 | --par takes a number from 1
            -f add.dml --threads 99999999999   | --threads takes a number from 1
            -f add.dml -seed 1.5               | -seed takes a whole number
            -f add.dml -stats many             | -stats takes a whole number
            -f add.dml --mode gpu              | local, cluster, spark or spark-dp
            -f add.dml -explain all            | hops, runtime, recompile_hops or recompile_runtime
            -f add.dml -exec hadoop            | singlenode, hybrid or spark
            """)
    void explainsMisuse(String line, String message) {
        Outcome outcome = weft(line.split(" "));
        assertThat(outcome.err()).startsWith("error: ").contains(message).endsWith("help: see 'weft --help'\n");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void helpShowsTheCommands() {
        Outcome outcome = weft("run", "--help");
        assertThat(outcome.out()).contains("weft run SCRIPT", "weft check SCRIPT", "--threads N");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void helpShowsAPercentSignOnce() {
        assertThat(weft("node", "--help").out()).contains("40%").doesNotContain("%%");
    }

    @Test
    void namesAMissingScript() {
        Outcome outcome = weft("run", "absent.dml");
        assertThat(outcome.err()).startsWith("error: ").contains("absent.dml");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void aSeedRepeatsARunOnAnyNumberOfThreads() {
        String script = "parfor (i in 1:9) { print(sum(rand(rows=3, cols=3))) }";
        Outcome first = weft("-s", script, "-seed", "7", "--threads", "1");
        assertThat(first.out()).hasLineCount(9);
        assertThat(weft("-s", script, "-seed", "7", "--threads", "5", "--par", "5"))
                .isEqualTo(first);
        assertThat(weft("-s", script, "-seed", "8").out()).isNotEqualTo(first.out());
    }

    @Test
    void statisticsGoToStandardError() {
        Outcome outcome = weft("-s", "print(1)", "-stats", "-seed", "424242");
        assertThat(outcome.out()).isEqualTo("1\n");
        assertThat(outcome.err()).contains("424242");
    }

    @Test
    void checkRunsNothingAndFailsOnlyOnARefusal() {
        String script = "X = read('absent.csv'); stop('ran'); parfor (i in 2:9) { X[i, 1] = X[i - $lag, 1] + 1 }";
        Outcome accepted = weft("check", "-s", script, "-nvargs", "lag=0");
        assertThat(accepted.out()).contains("independent");
        assertThat(accepted.status()).isZero();

        Outcome refused = weft("check", "-s", script, "-nvargs", "lag=1");
        assertThat(refused.out()).contains("dependency");
        assertThat(refused.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"print('before'); stop('after')", "print('before')"})
    void outputComesBeforeAnErrorOrStatistics(String script) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        Outcome.run(folder, both, both, "-s", script, "-stats");
        assertThat(both.toString(UTF_8)).startsWith("before\n").isNotEqualTo("before\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"print(1)", "while (TRUE) { print(1) }", "parfor (i in 1:1000000000, par=3) { print(i) }"})
    void aFullDiskEndsTheRunWithAnError(String script) {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Outcome.run(folder, full, err, "-s", script)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).startsWith("error: cannot write the output: No space left on device\n");
    }

    @Test
    void deepRecursionHasRoom() {
        String script = "f = function(int n) return (int r) { if (n == 0) r = 0 else r = f(n - 1) + 1 } print(f(5000))";
        assertThat(weft("-s", script)).isEqualTo(Outcome.success("5000\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<root><a></root>", "<!DOCTYPE root [<!ENTITY a 'b'>]><root>&a;</root>"})
    void refusesAConfigurationThatIsNotPlainXml(String content) throws IOException {
        assertThat(weft("-s", "print(1)", "-config", "bad.xml").err()).contains("cannot read bad.xml: no such file");
        Files.writeString(folder.resolve("bad.xml"), content);
        Outcome outcome = weft("-s", "print(1)", "-config", "bad.xml");
        assertThat(outcome.err()).startsWith("error: bad.xml, line ").contains("not a configuration file");
        assertThat(outcome.status()).isEqualTo(1);
    }
}
