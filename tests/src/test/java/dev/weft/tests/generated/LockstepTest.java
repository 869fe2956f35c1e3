package dev.weft.tests.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Source;
import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import dev.weft.tests.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A loop gives the plain interpreter's bits, prints and first error in groups of any width, with or without generated loops.
 *
 * <p>{@code -Dweft.programs=N} sets how many programs are tried, and {@code -Dweft.firstProgram=S} the seed of the first.
 */
class LockstepTest {
    private static final int PROGRAMS = Integer.getInteger("weft.programs", 60);
    private static final long FIRST = Long.getLong("weft.firstProgram", 1);
    private static final String SAVED = "passes over a matrix saved by lockstep";
    private static final String LANES = "recurrences run in lockstep";
    private static final String DATA = """
            X = rand(rows = 700, cols = 100, seed = 1)
            R = matrix(0, 12, 1)
            """;

    private final Engine engine = new Engine(2);
    private final List<String> log = new ArrayList<>();
    private int withProducts;
    private int withLanes;
    private int withGeneratedLoops;

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    @TestFactory
    Stream<DynamicTest> noWidthChangesTheOutcome() {
        Stream<DynamicTest> programs = LongStream.range(FIRST, FIRST + PROGRAMS)
                .mapToObj(seed -> DynamicTest.dynamicTest("program " + seed, () -> check(seed)));
        return Stream.concat(
                programs,
                Stream.of(DynamicTest.dynamicTest(
                        "many form groups, and generate loops",
                        () -> assertThat(List.of(withProducts, withLanes, withGeneratedLoops))
                                .allMatch(count -> count > PROGRAMS / 8))));
    }

    /** In these programs a zero meets an infinity in a sparse matrix, which only an iteration alone skips. */
    @ParameterizedTest
    @ValueSource(longs = {6754, 6796, 7052})
    void aNanThatOnlyTheGroupSeesChangesNoOrderOfAdditions(long seed) {
        check(seed);
    }

    private void check(long seed) {
        boolean multiplies = seed % 2 == 0;
        String text = multiplies ? new SharedLoops(seed).program() : new RecurrenceLoops(seed).program();
        Script script = Script.compile(new Source("test.dml", text), ScriptSetup.of(Outcome.PROJECT, Map.of()));
        Dice dice = new Dice(-seed);
        Map<Threshold, Integer> sizes = new EnumMap<>(Threshold.class);
        for (Threshold path : Threshold.values()) {
            boolean isNeeded = path == Threshold.EXACT_PLANS || path == Threshold.SPARSE_MATRIX;
            sizes.put(path, dice.oneIn(isNeeded ? 5 : 2) ? path.usualSize() : 1);
        }
        boolean optimizes = !dice.oneIn(6);
        Map<Threshold, Integer> plain = new EnumMap<>(sizes);
        plain.replaceAll((path, size) -> path.effect() == Threshold.Effect.SAME_BITS ? Forcing.NEVER : size);
        Engine.Transcript expected = new Forcing(plain)
                .during(() -> engine.run(
                        script, settings -> settings.optimizes(optimizes).par(1).hotIterations(Forcing.NEVER)));

        sizes.put(Threshold.LOCKSTEP, multiplies ? 1 : Forcing.NEVER);
        sizes.put(Threshold.LANE_TRIPS, multiplies ? Forcing.NEVER : 1);
        sizes.put(Threshold.LANE_SAVING, 1);
        sizes.put(Threshold.LOCKSTEP_DEPTH, dice.oneIn(4) ? Threshold.LOCKSTEP_DEPTH.usualSize() : 1);
        log.clear();
        boolean generates = false;
        for (int width : List.of(1, 3, 8, 32)) {
            for (int generatedFrom : List.of(Forcing.NEVER, 1)) {
                sizes.put(Threshold.LOCKSTEP_WIDTH, width);
                sizes.put(Threshold.GENERATED_LOOPS, generatedFrom);
                Forcing forcing = new Forcing(sizes);
                assertThat(forcing.during(() -> engine.run(
                                script,
                                settings -> settings.optimizes(optimizes)
                                        .par(width == 8 ? 2 : 1)
                                        .stats(width == 32 ? 1 : 0)
                                        .log(log::add))))
                        .as("program %d, with %s:%n%s", seed, sizes, text)
                        .isEqualTo(expected);
                generates |= forcing.reached().contains(Threshold.GENERATED_LOOPS);
            }
        }
        withGeneratedLoops += generates ? 1 : 0;
        withProducts += String.join("", log).contains(SAVED) ? 1 : 0;
        withLanes += String.join("", log).contains(LANES) ? 1 : 0;
    }

    @ParameterizedTest
    @CsvSource({"for", "parfor"})
    void aLaterIterationThatNeverEndsDoesNotHideAnError(String keyword) {
        for (String endless : List.of("s = s + 1", "s = s + sum(X %*% (w * s))")) {
            Engine.Transcript outcome = engine.run(DATA + """
                    %s (i in 1:12) {
                      w = matrix(i, 100, 1)
                      s = 0
                      while (i == 3) { %s }
                      R[i + 12 * (i == 2), 1] = sum(X %%*%% w) + s
                    }
                    """.formatted(keyword, endless), settings -> settings.par(1));

            assertThat(outcome.error()).contains("14");
        }
    }

    @ParameterizedTest
    @CsvSource({"for, for", "parfor, for", "parfor, parfor"})
    void aGroupSpansTheEntriesOfANest(String outer, String inner) {
        try (Engine oneThread = new Engine(1)) {
            oneThread.run(
                    DATA + """
                    %s (a in 1:4) { %s (b in 1:3) {
                      R[3 * (a - 1) + b, 1] = sum(exp(X %%*%% matrix(b / (100 + a), 100, 1)))
                    }}
                    print(sum(R))
                    """.formatted(outer, inner),
                    settings -> settings.stats(1).log(log::add));
        }

        assertThat(String.join("\n", log)).contains(SAVED + ": 11");
    }

    @Test
    void aLongRecurrenceTakesLanesByItself() {
        String script = """
                R = matrix(0, 200, 1)
                parfor (i in 1:200) {
                  x = i / 200
                  for (t in 1:500) { x = 3 * sin(x) }
                  R[i, 1] = x
                }
                print(sum(R))
                """;
        Engine.Transcript alone = new Forcing(Map.of(Threshold.LANE_TRIPS, Forcing.NEVER))
                .during(() -> engine.run(script, settings -> settings));

        assertThat(engine.run(script, settings -> settings.par(1).stats(1).log(log::add)))
                .isEqualTo(alone);
        assertThat(String.join("\n", log)).contains(LANES + ": 200");
    }

    @Test
    void aFailedIterationPrintsEachLineOnce() {
        Engine.Transcript outcome = engine.run(DATA + """
                for (i in 1:12) {
                  print("before " + i)
                  s = sum(X %*% matrix(i, 100, 1))
                  if (i == 1) { stop("the first") }
                  R[i, 1] = sum(X %*% matrix(s, 100, 1))
                }
                """, settings -> settings);

        assertThat(outcome.lines()).containsExactly("before 1");
        assertThat(outcome.error()).contains("the first");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R[i, 1] = sum(exp(X %*% w))                          | groups of up to 12 iterations | true
            R[i, 1] = sum(exp(X * i))                            | none (it has neither a product of a large input with a vector | false
            R[i, 1] = sum(exp(X %*% cbind(w, w)))                | none (it has neither a product of a large input with a vector | false
            R[i, 1] = time(); R[i, 1] = sum(exp(X %*% w))        | none (line 5 uses R, which other iterations change) | false
            """)
    void thePlanSaysWhetherThereIsAGroup(String body, String plan, boolean saves) {
        Engine.Transcript outcome = engine.run(
                DATA + "parfor (i in 1:12) {\n  w = matrix(1 / i, 100, 1)\n  " + body + "\n}\nprint(sum(R))",
                settings -> settings.par(1)
                        .explain(RunSettings.Explain.RUNTIME)
                        .stats(1)
                        .log(log::add));

        assertThat(outcome.error()).isEmpty();
        assertThat(String.join("\n", log)).contains("lockstep: " + plan);
        assertThat(String.join("\n", log).contains(SAVED)).isEqualTo(saves);
    }
}
