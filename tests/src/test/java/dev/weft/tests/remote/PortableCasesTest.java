package dev.weft.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Threshold;
import dev.weft.serialization.Wire;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import dev.weft.tests.language.CasesTest;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case with a {@code parfor} prints, fails and writes exactly as it does locally: remotely, and when it resumes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PortableCasesTest {
    record Result(Engine.Transcript transcript, Map<String, String> files) {}

    private static final Pattern NAMED = Pattern.compile("(\\w+)=(\\S*)");

    private final Engine engine = new Engine(3);
    private final Wire wire = new Wire();

    @AfterAll
    void stop() {
        engine.close();
    }

    static List<String> cases() throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(CasesTest.CASES, "*.dml")) {
            for (Path file : files) {
                if (Files.readString(file).contains("parfor")) {
                    names.add(file.getFileName().toString());
                }
            }
        }
        Collections.sort(names);
        return names;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheLocalOutcome(String name, @TempDir Path scratch) throws IOException {
        Result local = run(engine, name, scratch, settings -> settings);
        ByteBackend remote = new ByteBackend(wire, name.hashCode());
        assertThat(run(engine, name, scratch, remote::takeOver)).as("remotely").isEqualTo(local);

        Path folder = scratch.resolve("checkpoint");
        Random random = new Random(name.hashCode());
        for (int round = 0; round < 3; round++) {
            boolean remotely = random.nextInt(3) == 0;
            try (CheckpointFolder checkpoint = CheckpointFolder.open(folder, wire, message -> {})) {
                assertThat(run(
                                engine,
                                name,
                                scratch,
                                settings -> (remotely ? remote.takeOver(settings) : settings)
                                        .par(1 + random.nextInt(5))
                                        .checkpoint(checkpoint)))
                        .as("with a checkpoint, in round %d", round)
                        .isEqualTo(local);
            }
            try (RandomAccessFile journal =
                    new RandomAccessFile(folder.resolve("weft.journal").toFile(), "rw")) {
                journal.setLength(journal.length() - random.nextLong(journal.length() / 2));
            }
        }
    }

    @Test
    void aRemoteWorkerFormsGroups(@TempDir Path scratch) {
        assertGroupsFormElsewhere(engine, scratch, new ByteBackend(wire, 1)::takeOver);
    }

    /** For workers in this JVM. They keep no statistics, so the thresholds that they reach have to show their groups. */
    static void assertGroupsFormElsewhere(Engine engine, Path scratch, UnaryOperator<RunSettings.Builder> elsewhere) {
        Forcing alone = new Forcing(Map.of(Threshold.LOCKSTEP, Forcing.NEVER, Threshold.LANE_TRIPS, Forcing.NEVER));
        Forcing together = new Forcing(Map.of(Threshold.LOCKSTEP_WIDTH, 6));
        List<String> log = new ArrayList<>();

        assertThat(together.during(() -> runLockstep(
                        engine,
                        scratch,
                        settings -> elsewhere.apply(settings).stats(1).log(log::add))))
                .isEqualTo(alone.during(() -> runLockstep(engine, scratch, settings -> settings)));
        assertThat(together.reached()).contains(Threshold.LOCKSTEP_WIDTH, Threshold.LANE_SAVING);
        assertThat(String.join("\n", log)).contains("elsewhere").doesNotContain("by lockstep", "in lockstep");
    }

    private static Result runLockstep(Engine engine, Path scratch, UnaryOperator<RunSettings.Builder> changes) {
        try {
            return run(engine, "loop-lockstep.dml", scratch, changes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Result run(Engine engine, String name, Path scratch, UnaryOperator<RunSettings.Builder> changes)
            throws IOException {
        String text = Files.readString(CasesTest.CASES.resolve(name));
        Path written = Files.createDirectory(scratch.resolve("written"));
        Map<String, String> arguments = new HashMap<>(Map.of("TMP", written.toString()));
        for (Matcher named = NAMED.matcher(CasesTest.header(text, "args")); named.find(); ) {
            arguments.put(named.group(1), named.group(2));
        }
        Engine.Transcript transcript;
        try {
            transcript = engine.run(
                    Script.compile(new Source(name, text), ScriptSetup.of(CasesTest.CASES, arguments)), changes);
        } catch (ScriptError refusal) {
            transcript = new Engine.Transcript(List.of(), refusal.render());
        }
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(written)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                files.put(
                        path.toString(),
                        Files.isDirectory(path) ? "" : Files.readString(path, StandardCharsets.ISO_8859_1));
                Files.delete(path);
            }
        }
        return new Result(transcript, files);
    }
}
