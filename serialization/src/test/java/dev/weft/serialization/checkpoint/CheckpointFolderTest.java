package dev.weft.serialization.checkpoint;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.loop.Checkpoint;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFolderTest {
    /** It has a part of every kind. */
    private static final String STORED_SCRIPT = """
            R = matrix(0, rows=6, cols=2); S = matrix(0, rows=6, cols=1); s = 0; t = ""
            P = matrix("3 1 2 6 5 4", rows=6, cols=1)
            parfor (i in 1:6) {
              R[i, ] = matrix($value * i, rows=1, cols=2)
              S[as.scalar(P[i, 1]), 1] = $value
              s += $value; t = t + $value; last = $value
              print("iteration " + i + " of " + $value)
              write($value, "out" + i)
            }
            print(sum(R) + " " + sum(S) + " " + s + " " + t + " " + last + " " + read("out6"))
            """;

    private final Wire wire = new Wire();
    private final List<String> log = new ArrayList<>();

    @TempDir
    Path folder;

    private Path journal() {
        return folder.resolve(JournalFile.NAME);
    }

    /** A loop that is no script's: it lists squares, three to a report. */
    private static final class Squares implements LoopJob {
        record Square(long value) implements Part {
            @Override
            public int output() {
                return 0;
            }

            @Override
            public long bytes() {
                return 8;
            }
        }

        final List<Long> merged = new ArrayList<>();
        final List<Long> ran = new ArrayList<>();
        Ledger ledger = Ledger.NONE;

        static Report of(long from, long until) {
            return new Report(
                    from,
                    until,
                    LongStream.range(from, until)
                            .<Part>mapToObj(i -> new Square(i * i))
                            .toList(),
                    null);
        }

        @Override
        public long iterations() {
            return 10;
        }

        @Override
        public long grain() {
            return 1;
        }

        @Override
        public List<Merge> merges() {
            return List.of(part -> {
                merged.add(((Square) part).value());
                return null;
            });
        }

        @Override
        public TaskRunner openRunner(int worker, Cancellation cancellation) {
            return new TaskRunner() {
                @Override
                public Report run(Task task, Listener listener) {
                    long until = Math.min(task.until(), task.from() + 3);
                    LongStream.range(task.from(), until).forEach(ran::add);
                    return of(task.from(), until);
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Ledger ledger() {
            return ledger;
        }
    }

    private final Wire squaresWire = new Wire(registry -> registry.plain(Squares.Square.class));

    private Squares enter(CheckpointFolder checkpoint, String version) {
        Squares job = new Squares();
        job.ledger = checkpoint.enter(new Checkpoint.Key("squares", List.of(version)), job);
        return job;
    }

    /** Returns the iterations that had to run. */
    private List<Long> runSquares(String version) {
        try (CheckpointFolder checkpoint = CheckpointFolder.open(folder, squaresWire, log::add)) {
            Squares job = enter(checkpoint, version);
            assertThat(LoopBackend.CALLER.run(
                            job,
                            new Schedule(1, TaskPartitioner.STATIC, 1, Schedule.HandOff.NEVER),
                            new Cancellation()))
                    .isNull();
            assertThat(job.merged).containsExactly(0L, 1L, 4L, 9L, 16L, 25L, 36L, 49L, 64L, 81L);
            return job.ran;
        }
    }

    @Test
    void tasksThatFinishedOutOfOrderAreNeverRunAgain() {
        try (CheckpointFolder checkpoint = CheckpointFolder.open(folder, squaresWire, log::add)) {
            Ledger ledger = enter(checkpoint, "1").ledger;
            ledger.record(Squares.of(7, 10));
            ledger.record(Squares.of(2, 4));
            ledger.record(Squares.of(3, 5));
            ledger.record(new Report(0, 1, List.of(), Failure.error(1, new IllegalStateException())));
        }
        assertThat(runSquares("1")).containsExactly(0L, 1L, 4L, 5L, 6L);
        assertThat(runSquares("1")).isEmpty();
        assertThat(log.get(0)).isEqualTo("checkpoint: squares, entry 1: 5 of 10 iterations are done already");
    }

    @Test
    void anotherKeyIsNoticedAndDestroysNothing() {
        runSquares("1");
        assertThat(runSquares("2")).hasSize(10);
        assertThat(log).singleElement().asString().contains("has changed");
        assertThat(runSquares("1")).isEmpty();
    }

    @Test
    void aJournalThatIsCutOrDamagedAnywhereKeepsWhatCameBefore() throws IOException {
        runSquares("1");
        byte[] whole = Files.readAllBytes(journal());
        int rerun = 10;
        for (int length = 0; length < whole.length; length += 7) {
            Files.write(journal(), Arrays.copyOf(whole, length));
            int now = runSquares("1").size();
            assertThat(now).isBetween(1, rerun);
            assertThat(runSquares("1")).isEmpty();
            rerun = now;
            if (length > 16) {
                byte[] damaged = whole.clone();
                damaged[length] ^= 4;
                Files.write(journal(), damaged);
                assertThat(runSquares("1")).hasSize(now);
            }
        }
        assertThat(rerun).isEqualTo(1);
        assertThat(log).anyMatch(line -> line.contains("torn or damaged"));
    }

    @Test
    void aFileThatItCannotReadIsRefusedAndLeftAlone() throws IOException {
        runSquares("1");
        byte[] newer = Files.readAllBytes(journal());
        newer[15] = 2;
        Files.write(journal(), newer);
        assertThatThrownBy(() -> runSquares("1"))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("format version 2");
        assertThat(journal()).hasBinaryContent(newer);
        Files.writeString(journal(), "notes");
        assertThatThrownBy(() -> runSquares("1")).hasMessageContaining("is not a journal");
        assertThat(journal()).hasContent("notes");
        assertThatThrownBy(() -> CheckpointFolder.open(journal(), wire, log::add))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("cannot use the checkpoint");
    }

    @Test
    void itsFilesArePrivateAndForOneRunAtATime() throws IOException {
        Path fresh = folder.resolve("new");
        try (CheckpointFolder first = CheckpointFolder.open(fresh, wire, log::add)) {
            assertThat(first.seed(5L)).isEqualTo(5);
            assertThatThrownBy(() -> CheckpointFolder.open(fresh, wire, log::add))
                    .hasMessageContaining("another run is using");
        }
        try (CheckpointFolder second = CheckpointFolder.open(fresh, wire, log::add)) {
            assertThat(second.seed(null)).isEqualTo(5);
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(fresh)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(fresh.resolve(JournalFile.NAME))))
                .isEqualTo("rw-------");
    }

    @Test
    void saysInWordsWhyItsFolderCannotBeMade() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> CheckpointFolder.open(file, wire, log::add))
                .hasMessage("cannot use the checkpoint " + file + ": a file stands where a folder is needed");
    }

    /**
     * The stored journal is of a run with {@code value=7}. If this fails, the format has changed. Raise the journal's
     * version and migrate this one, since users keep theirs; the property {@code weft.journal=FOLDER} writes a new sample.
     */
    @Test
    void resumesFromAStoredJournalOfVersionOne() throws IOException {
        if (System.getProperty("weft.journal") != null) {
            runStoredScript(Path.of(System.getProperty("weft.journal")), "7");
        }
        try (InputStream stored = requireNonNull(getClass().getResourceAsStream("version-1.journal"))) {
            Files.copy(stored, journal());
        }
        assertThat(runStoredScript(folder, "0"))
                .hasSize(7)
                .startsWith("iteration 1 of 7")
                .endsWith("294.0 42.0 42 777777 7 7");
    }

    private List<String> runStoredScript(Path place, String value) {
        List<String> lines = new ArrayList<>();
        // A real key holds the machine's arithmetic and the working directory.
        try (CheckpointFolder checkpoint = new CheckpointFolder(place, wire, log::add, key -> new Digest(1, 2))) {
            Script.compile(new Source("stored.dml", STORED_SCRIPT), ScriptSetup.of(place, Map.of("value", value)))
                    .run(RunSettings.builder()
                            .checkpoint(checkpoint)
                            .output(lines::add)
                            .build());
        }
        return lines;
    }
}
