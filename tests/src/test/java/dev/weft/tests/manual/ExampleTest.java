package dev.weft.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExampleTest {
    private static final String EXAMPLE =
            Outcome.PROJECT.resolve("examples/cross-validation.dml").toString();

    @TempDir
    Path folder;

    /** SystemDS 3.3.0 prints the same. */
    @ParameterizedTest
    @ValueSource(strings = {"1", "7"})
    void crossValidatesGeneratedData(String workers) throws IOException {
        String expected = Files.readString(Outcome.PROJECT.resolve("tests/cross-validation.out"));
        assertThat(Outcome.of(folder, "run", EXAMPLE, "--par", workers)).isEqualTo(Outcome.success(expected));
    }

    @Test
    void findsTheCurveInAUsersFile() throws IOException {
        StringBuilder csv = new StringBuilder("x;constant;y\r\n");
        for (int row = 0; row < 200; row++) {
            int x = row - 100;
            csv.append(x + ";1;" + x * x + "\r\n");
        }
        Files.writeString(folder.resolve("my data.csv"), csv);

        Outcome outcome = Outcome.of(folder, "run", EXAMPLE, "-nvargs", "X=my data.csv", "k=4");

        assertThat(outcome.out())
                .startsWith("200 rows, 2 features, 4 folds\n")
                .containsPattern("best: degree [23], lambda 0.1,");
    }

    @Test
    void bootstrapBracketsTheTrueCoefficients() {
        List<double[]> rows = numbers(example("bootstrap", "-nvargs", "samples=400"));
        double[] truth = {1, 2, -3};
        for (int i = 0; i < truth.length; i++) {
            assertThat(truth[i]).isBetween(rows.get(i + 1)[1], rows.get(i + 1)[2]);
            assertThat(rows.get(i + 1)[2] - rows.get(i + 1)[1]).isLessThan(0.6);
        }
    }

    @Test
    void monteCarloMeetsTheFormula() {
        List<double[]> rows = numbers(example("monte-carlo", "-nvargs", "batches=40"));
        assertThat(rows.get(2)[0]).isEqualTo(10.451);
        assertThat(rows.get(0)[0]).isCloseTo(10.451, within(4 * rows.get(0)[1]));
        assertThat(rows.get(1)[0]).isBetween(5.6, 6.1);
    }

    @Test
    void allPairsFindsThePlantedOnes() {
        assertThat(example("all-pairs").out().lines().map(line -> line.split(":", -1)[0]))
                .startsWith("columns 3 and 7", "columns 12 and 41", "columns 30 and 58");
    }

    @Test
    void theSearchResumesWithTheSameTour() {
        String[] options = {"--checkpoint", "kept", "-nvargs", "starts=20", "towns=30"};
        Outcome first = example("resumable-search", options);
        Outcome second = example("resumable-search", options);
        assertThat(first.out().lines().toList().get(1).split(" ", -1))
                .hasSize(30)
                .doesNotHaveDuplicates();
        assertThat(second.out()).isEqualTo(first.out());
        assertThat(second.err()).contains("20 of 20 iterations are done already");
    }

    @Test
    void theClusterFindsWhatALocalRunDoes() {
        String found = example("cluster", "-nvargs", "shuffles=200").out();
        assertThat(found)
                .startsWith("measurement 1 differs")
                .contains("measurement 3 differs")
                .hasLineCount(3);
        assertThat(example("cluster", "--mode", "local", "-nvargs", "shuffles=200")
                        .out())
                .isEqualTo(found);
    }

    /** {@code ReleaseIT} runs it on Spark. */
    @Test
    void theSparkExampleFindsTheOutlierLocally() {
        assertThat(example("spark", "--mode", "local").out())
                .startsWith("series 42 is off")
                .hasLineCount(1);
    }

    private Outcome example(String name, String... options) {
        String script = Outcome.PROJECT.resolve("examples/" + name + ".dml").toString();
        Outcome outcome = Outcome.of(
                folder,
                Stream.concat(Stream.of("run", script, "-seed", "1"), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    /** The decimal numbers of each line. */
    private static List<double[]> numbers(Outcome outcome) {
        Pattern decimal = Pattern.compile("-?\\d+\\.\\d+");
        return outcome.out()
                .lines()
                .map(line -> decimal.matcher(line)
                        .results()
                        .mapToDouble(found -> Double.parseDouble(found.group()))
                        .toArray())
                .toList();
    }

    @Test
    void refusesMoreFoldsThanRows() throws IOException {
        Files.writeString(folder.resolve("few.csv"), "1,2\n3,4\n");
        assertThat(Outcome.of(folder, "run", EXAMPLE, "-nvargs", "X=few.csv").err())
                .contains("a row for each fold");
    }
}
