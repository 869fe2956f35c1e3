package dev.weft.tests.generated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.exec.Script;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Source;
import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import dev.weft.tests.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * However a program is run, it gives the answer of the plain interpreter. Each runs with every fast path forced on and
 * off, on several threads, and with {@code for} in the place of {@code parfor}.
 *
 * <p>{@code -Dweft.programs=N} sets how many programs are tried, and {@code -Dweft.firstProgram=S} the seed of the first.
 */
class GeneratedProgramsTest {
    /**
     * @param isExact whether its sums are the same in any order
     * @param reduces whether it may have a reduction, whose order in a {@code parfor} is not that of {@code for}
     */
    private record Generated(String text, boolean isExact, boolean reduces) {}

    /** The choices that may change the rounding of a result. */
    private record Arithmetic(Map<Threshold, Integer> sizes, boolean optimizes) {}

    private static final int USUAL_PROGRAMS = 320;
    private static final int PROGRAMS = Integer.getInteger("weft.programs", USUAL_PROGRAMS);
    private static final long FIRST = Long.getLong("weft.firstProgram", 1);
    private static final Predicate<Threshold> KEEPS_BITS = path -> path.effect() == Threshold.Effect.SAME_BITS;
    private static final Arithmetic PLAIN = new Arithmetic(sizes(KEEPS_BITS.negate(), Forcing.NEVER), false);

    private final List<Engine> engines = List.of(new Engine(1), new Engine(2), new Engine(4));
    private final Set<Threshold> reached = EnumSet.noneOf(Threshold.class);
    private int compiled;
    private int finished;

    @AfterEach
    void stopEngines() {
        engines.forEach(Engine::close);
    }

    @TestFactory
    Stream<DynamicTest> everyPathGivesThePlainAnswer() {
        Stream<DynamicTest> programs = LongStream.range(FIRST, FIRST + PROGRAMS)
                .mapToObj(seed -> DynamicTest.dynamicTest("program " + seed, () -> check(generate(seed), seed)));
        Stream<DynamicTest> repeating = LongStream.range(FIRST, FIRST + PROGRAMS / 16)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "repeating " + seed,
                        () -> check(new Generated(new RepeatingLoops(seed).program(), false, false), seed)));
        programs = Stream.concat(programs, repeating);
        DynamicTest coverage = DynamicTest.dynamicTest("the programs reach every path", () -> {
            assertThat(reached).containsExactlyInAnyOrder(Threshold.values());
            assertThat(compiled).as("programs with a compiled loop").isGreaterThan(PROGRAMS / 5);
            assertThat(finished).as("programs that end without an error").isGreaterThan(PROGRAMS * 2 / 3);
        });
        return PROGRAMS < USUAL_PROGRAMS ? programs : Stream.concat(programs, Stream.of(coverage));
    }

    @TestFactory
    Stream<DynamicTest> sharingStorageIsLikeCopying() {
        return LongStream.range(FIRST, FIRST + PROGRAMS / 20)
                .mapToObj(seed -> DynamicTest.dynamicTest("program " + seed, () -> {
                    String sharing = new Programs(seed, Expressions.Numbers.WHOLE).ofWritesToSharedValues();
                    String copying = new Programs(seed, Expressions.Numbers.WHOLE_AND_COPIED).ofWritesToSharedValues();
                    Arithmetic usual = new Arithmetic(Map.of(), true);
                    assertAgreeUpToRounding(
                            sharing,
                            run(compile(sharing), usual, sizes(KEEPS_BITS, 1), Forcing.NEVER, 0),
                            runPlainly(compile(copying), PLAIN));
                }));
    }

    private static Generated generate(long seed) {
        if (seed % 4 == 0) {
            RowLoops rows = new RowLoops(7919 * seed);
            return new Generated(rows.program(), false, rows.rounds());
        }
        Dice dice = new Dice(~seed);
        boolean isExact = dice.oneIn(2);
        Programs programs = new Programs(seed, isExact ? Expressions.Numbers.WHOLE : Expressions.Numbers.REAL);
        String text =
                seed % 4 == 1 ? programs.mixed() : dice.oneIn(3) ? programs.ofLoopsOverCells() : programs.ofParfors();
        return new Generated(text, isExact, programs.reduces());
    }

    private void check(Generated program, long seed) {
        Dice dice = new Dice(-seed);
        Arithmetic arithmetic = new Arithmetic(someForced(KEEPS_BITS.negate(), dice), !dice.oneIn(5));
        String context = "program " + seed + ", with " + arithmetic + ":\n" + program.text;
        Script script = compile(program.text);
        Engine.Transcript expected = runPlainly(script, arithmetic);
        finished += expected.error().isEmpty() ? 1 : 0;

        Map<Threshold, Integer> some = someForced(KEEPS_BITS, dice);
        assertThat(run(script, arithmetic, some, dice.below(3), 1))
                .as("%s%s", context, some)
                .isEqualTo(expected);
        assertThat(run(script, arithmetic, opposite(some), Forcing.NEVER, 2))
                .as("%s%s", context, opposite(some))
                .isEqualTo(expected);

        if (!program.isExact) {
            // Some paths need several others. An exact program runs with all of them below.
            assertThat(run(script, arithmetic, sizes(KEEPS_BITS, 1), 0, 1))
                    .as("with every path: %s", context)
                    .isEqualTo(expected);
        }

        // Of the same width, so that errors are in the same columns.
        Script sequential = compile(program.text.replace("parfor (", "for    ("));
        if (!program.reduces) {
            Engine.Transcript inOrder = run(sequential, arithmetic, some, dice.oneIn(2) ? 0 : Forcing.NEVER, 0);
            assertThat(inOrder.lines()).as("as for: %s", context).isEqualTo(expected.lines());
            assertThat(firstLine(inOrder.error())).as("as for: %s", context).isEqualTo(firstLine(expected.error()));
        }
        if (program.isExact) {
            Engine.Transcript plain = runPlainly(sequential, PLAIN);
            Arithmetic others = new Arithmetic(opposite(arithmetic.sizes), true);
            assertAgreeUpToRounding(context, expected, plain);
            assertAgreeUpToRounding(others + context, run(script, others, sizes(KEEPS_BITS, 1), 0, 1), plain);
        }
    }

    private static Script compile(String text) {
        return Script.compile(new Source("test.dml", text), ScriptSetup.of(Outcome.PROJECT, Map.of()));
    }

    private Engine.Transcript runPlainly(Script script, Arithmetic arithmetic) {
        return run(script, arithmetic, sizes(KEEPS_BITS, Forcing.NEVER), Forcing.NEVER, 0);
    }

    /** @param engine its position, which is also the number of workers less one */
    private Engine.Transcript run(
            Script script, Arithmetic arithmetic, Map<Threshold, Integer> paths, int hotIterations, int engine) {
        Map<Threshold, Integer> sizes = new EnumMap<>(paths);
        sizes.putAll(arithmetic.sizes);
        Forcing forcing = new Forcing(sizes);
        List<String> statistics = new ArrayList<>();
        boolean counts = hotIterations == 1 || hotIterations == 2;
        // An outermost loop is inlined only if no workers are asked for.
        boolean inlines = engine == 1 && sizes.get(Threshold.PARFOR_JOB) == Forcing.NEVER;
        Engine.Transcript transcript = forcing.during(() -> engines.get(engine)
                .run(
                        script,
                        settings -> (inlines ? settings : settings.par(engine + 1))
                                .optimizes(arithmetic.optimizes)
                                .hotIterations(hotIterations)
                                .stats(counts ? 1 : 0)
                                .log(statistics::add)));
        reached.addAll(forcing.reached());
        compiled += statistics.stream().anyMatch(text -> text.matches("(?s).*compiled to bytecode: [1-9].*")) ? 1 : 0;
        return transcript;
    }

    private static Map<Threshold, Integer> sizes(Predicate<Threshold> paths, int size) {
        Map<Threshold, Integer> sizes = new EnumMap<>(Threshold.class);
        Stream.of(Threshold.values()).filter(paths).forEach(path -> sizes.put(path, size));
        return sizes;
    }

    /** Half of the paths are off. The others start at once or soon, since the change from one to another can go wrong too. */
    private static Map<Threshold, Integer> someForced(Predicate<Threshold> paths, Dice dice) {
        Map<Threshold, Integer> sizes = sizes(paths, Forcing.NEVER);
        sizes.replaceAll((path, never) -> dice.oneIn(2) ? never : dice.oneIn(3) ? 2 + dice.below(30) : 1);
        return sizes;
    }

    private static Map<Threshold, Integer> opposite(Map<Threshold, Integer> sizes) {
        Map<Threshold, Integer> opposite = new EnumMap<>(sizes);
        opposite.replaceAll((path, size) -> size == Forcing.NEVER ? 1 : Forcing.NEVER);
        return opposite;
    }

    private static String firstLine(String error) {
        return error.lines().findFirst().orElse("");
    }

    /** Of two faults in one block either may be reported, so only the fact of an error is compared. */
    private static void assertAgreeUpToRounding(String program, Engine.Transcript actual, Engine.Transcript expected) {
        String context = program + actual + "\n" + expected;
        assertThat(actual.error().isEmpty())
                .as("%s", context)
                .isEqualTo(expected.error().isEmpty());
        assertThat(actual.lines()).as("%s", context).hasSameSizeAs(expected.lines());
        for (int i = 0; i < expected.lines().size(); i++) {
            String line = actual.lines().get(i);
            String wanted = expected.lines().get(i);
            if (wanted.startsWith(Programs.ZERO_SIGNS) || line.equals(wanted)) {
                continue;
            }
            assertThat(List.of(line, wanted))
                    .as("%s", context)
                    .allMatch(text -> text.matches("-?\\d+\\.\\d+(E-?\\d+)?"));
            double number = Double.parseDouble(wanted);
            assertThat(Double.parseDouble(line))
                    .as("%s", context)
                    .isCloseTo(number, within(1e-10 * (1 + Math.abs(number))));
        }
    }
}
