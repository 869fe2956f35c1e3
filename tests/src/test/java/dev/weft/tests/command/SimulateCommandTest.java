package dev.weft.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
    @TempDir
    Path folder;

    private Outcome simulate(String options) {
        return Outcome.of(folder, ("simulate " + options).split(" "));
    }

    private Outcome simulateCosts(String text) throws IOException {
        Files.writeString(folder.resolve("costs.txt"), text);
        return simulate("--costs costs.txt --unit s --workers 2 --latency 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.05\n0.05\n0.01\n0.01\n",
                "\uFEFFseconds\r\n0.05\r\n5e-2\r\n 0.01 \r\n0.01\r\n\r\n",
                "\"0.05\"\n\"0.05\"\n\"0.01\"\n\"0.01\""
            })
    void comparesThePartitionersOnCostsFromAFile(String text) throws IOException {
        assertThat(simulateCosts(text)).isEqualTo(Outcome.success("""
                iterations: 4, workers: 2, task size: 1, ideal makespan: 60.000 ms

                partitioner         makespan  vs ideal  utilisation      tasks  reruns  duplicates
                default            60.000 ms    1.000x       100.0%          4       0           0
                FACTORING          60.000 ms    1.000x       100.0%          4       0           0
                NAIVE              60.000 ms    1.000x       100.0%          4       0           0
                FIXED              60.000 ms    1.000x       100.0%          4       0           0
                STATIC            100.000 ms    1.667x        60.0%          2       0           0
                FACTORING_CMIN     60.000 ms    1.000x       100.0%          4       0           0
                FACTORING_CMAX     60.000 ms    1.000x       100.0%          4       0           0
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1/-2/3       | cost number 2 in costs.txt is -2
            1/NaN/3      | cost number 2 in costs.txt is NaN
            1/2ms/3      | 2ms
            12ms/2/3     | 12ms
            cost/5 min/3 | 5 min
            1;2/3;4      | has 2 columns
            0,5/1,5      | with a decimal point
            /            | costs.txt
            """)
    void namesWhatIsWrongWithAFile(String lines, String message) throws IOException {
        Outcome outcome = simulateCosts(lines.replace('/', '\n'));
        assertThat(outcome.err()).startsWith("error: ").contains(message, "help: give one number on each line");
        assertThat(outcome.status()).isOne();
    }

    @Test
    void faultsShowInTheTable() {
        String loop = "--iterations 2 --workers 2 --profile even --mean 100ms --latency 1ms --detection 0.3s ";
        assertThat(simulate(loop + "--kill 1@50ms").out()).containsPattern("default +452.000 ms .* 3 +1 +0\n");
        assertThat(simulate(loop + "--slow 1:1000").out()).containsPattern("default +1.002 s .* 3 +0 +1\n");
        assertThat(simulate(loop + "--freeze 1@10ms+0.2s").out()).containsPattern("default +302.000 ms");
        assertThat(simulate(loop + "--kill 0@0 --kill 1@0 --join 1s").out()).containsPattern("default +1.204 s");
        assertThat(simulate(loop + "--kill 0@5ms --kill 1@5ms").out()).contains("no worker is left");
    }

    @Test
    void theSeedDecidesTheTable() {
        String loop = "--iterations 300 --sum --jitter 5ms --loss 0.2 --repeats 0.2 --seed ";
        assertThat(simulate(loop + 1)).isEqualTo(simulate(loop + 1)).isNotEqualTo(simulate(loop + 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --workers 0                  | --workers takes a number from 1 to 10000
            --iterations many            | --iterations takes a whole number
            --iterations 99999999999     | from 1 to 10000000
            --profile odd                | even, random
            --mean 10                    | a time with its unit
            --mean 10parsecs             | a time with its unit
            --mean 9999999999999h        | from 0 to 365 days
            --mean 300d                  | 100 years
            --loss 5%                    | --loss takes a number
            --loss 1                     | from 0 to 0.9
            --kill 3                     | WORKER@TIME
            --kill 8@1s                  | from 0 to 7, not 8
            --slow 0:0.5                 | a slowdown must be from 1
            --costs c.txt --mean 1s      | cannot be given together
            --unit s                     | needs --costs
            --threads 2                  | --threads
            """)
    void refusesAWrongCommandLine(String options, String message) {
        Outcome outcome = simulate(options);
        assertThat(outcome.err()).contains(message).endsWith("help: see 'weft simulate --help'\n");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(2);
    }

    @Test
    void hasItsOwnHelp() {
        assertThat(simulate("--help").out()).contains("weft simulate", "--kill WORKER@TIME");
    }
}
