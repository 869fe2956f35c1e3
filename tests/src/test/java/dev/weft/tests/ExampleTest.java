package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    void refusesMoreFoldsThanRows() throws IOException {
        Files.writeString(folder.resolve("few.csv"), "1,2\n3,4\n");
        assertThat(Outcome.of(folder, "run", EXAMPLE, "-nvargs", "X=few.csv").err())
                .contains("a row for each fold");
    }
}
