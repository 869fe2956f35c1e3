package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the model-written scripts in {@code tests/cases}. NAME.dml must print NAME.out or, if it has a line
 * {@code # fails: REGEX}, fail with such a message. A line {@code # args: ...} adds arguments, and {@code $TMP} is a
 * scratch folder.
 */
public class CasesTest {
    public static final Path CASES = Outcome.PROJECT.resolve("tests/cases");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+(?:[eE][-+]?\\d+)?");

    @TempDir
    Path scratch;

    static List<Arguments> runs() throws IOException {
        List<Arguments> runs = new ArrayList<>();
        Set<Path> scripts = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(CASES, "*.dml")) {
            files.forEach(scripts::add);
        }
        for (Path script : scripts) {
            String name = script.getFileName().toString().replace(".dml", "");
            runs.add(Arguments.of(name, ""));
            if (Files.readString(script).contains("parfor")) {
                runs.add(Arguments.of(name, "--par 1"));
                runs.add(Arguments.of(name, "--par 7"));
            }
        }
        return runs;
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("runs")
    void behavesAsItsHeaderSays(String name, String flags) throws IOException {
        String source = Files.readString(CASES.resolve(name + ".dml"));
        String line = "-f " + name + ".dml " + flags + " " + header(source, "args");
        List<String> args = new ArrayList<>(List.of(line.split(" +")));
        if (source.contains("$TMP")) {
            args.addAll(List.of("-nvargs", "TMP=" + scratch));
        }

        Outcome outcome = Outcome.of(CASES, args.toArray(String[]::new));

        String failure = header(source, "fails");
        if (failure.isEmpty()) {
            assertThat(outcome.status()).as(outcome.err()).isZero();
            assertSameText(outcome.out(), Files.readString(CASES.resolve(name + ".out")));
        } else {
            assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
            // The file's own name must not satisfy the pattern.
            assertThat(outcome.err().replace(name, ""))
                    .containsPattern(Pattern.compile(failure, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
        }
    }

    public static String header(String source, String key) {
        Matcher found =
                Pattern.compile("^# " + key + ":(.*)$", Pattern.MULTILINE).matcher(source);
        return found.find() ? found.group(1).strip() : "";
    }

    /** Text and integers match exactly; numbers with a decimal point, up to rounding. */
    private static void assertSameText(String actual, String expected) {
        assertThat(withoutDecimals(actual)).containsExactlyElementsOf(withoutDecimals(expected));
        double[] got = decimals(actual);
        double[] wanted = decimals(expected);
        for (int i = 0; i < wanted.length; i++) {
            assertThat(got[i])
                    .as("number %d of%n%s", i + 1, actual)
                    .isCloseTo(wanted[i], within(Math.max(1e-12, 1e-9 * Math.abs(wanted[i]))));
        }
    }

    private static List<String> withoutDecimals(String text) {
        return DECIMAL.matcher(text.stripTrailing())
                .replaceAll("<decimal>")
                .lines()
                .map(String::stripTrailing)
                .toList();
    }

    private static double[] decimals(String text) {
        return DECIMAL.matcher(text)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }
}
