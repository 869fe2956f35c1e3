package dev.weft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.run.ScriptSetup;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Source;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case with a {@code parfor} prints and fails exactly as it does locally. */
@ExtendWith(Rig.Shared.class)
class CasesOnSparkTest {
    private static final Path CASES = Rig.PROJECT.resolve("tests/cases");
    private static final Pattern ARGUMENTS = Pattern.compile("^# args:(.*)$", Pattern.MULTILINE);
    private static final Pattern NAMED = Pattern.compile("(\\w+)=(\\S*)");

    static Set<String> cases() throws IOException {
        Set<String> names = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(CASES, "{accept,refuse,merge,loop,report}-*.dml")) {
            files.forEach(file -> names.add(file.getFileName().toString()));
        }
        return names;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheLocalOutcome(String name, Rig rig, @TempDir Path scratch) throws IOException {
        Source source = new Source(name, Files.readString(CASES.resolve(name)));
        Map<String, String> arguments = new HashMap<>(Map.of("TMP", scratch.toString()));
        Matcher header = ARGUMENTS.matcher(source.text());
        NAMED.matcher(header.find() ? header.group(1) : "")
                .results()
                .forEach(named -> arguments.put(named.group(1), named.group(2)));
        ScriptSetup setup = ScriptSetup.of(CASES, arguments);

        Rig.Ran fused = rig.run(source, setup, ParforOptions.Mode.REMOTE_SPARK_DP);
        Rig.Ran local = rig.run(source, setup, ParforOptions.Mode.LOCAL);

        assertThat(fused.transcript()).isEqualTo(local.transcript());
        // Without a partitioned input, the fused mode has just run the other.
        if (fused.log().contains("spark-dp") || !fused.error().isEmpty()) {
            assertThat(rig.run(source, setup, ParforOptions.Mode.REMOTE_SPARK).transcript())
                    .isEqualTo(local.transcript());
        }
    }
}
