package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.Statistics;

/**
 * However a program is run, it gives the same answer. {@code -Dweft.programs=N} sets how many programs each property
 * tries, and {@code -Dweft.firstProgram=S} the seed of the first.
 */
@PropertyDefaults(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
class GeneratedProgramsTest {
    private final Engine oneThread = new Engine(1);
    private final Engine twoThreads = new Engine(2);
    private final Engine fourThreads = new Engine(4);

    @AfterProperty
    void stopEngines() {
        List.of(oneThread, twoThreads, fourThreads).forEach(Engine::close);
    }

    @Provide
    Arbitrary<Long> seeds() {
        long first = Long.getLong("weft.firstProgram", 1);
        return Arbitraries.longs().between(first, first + Long.getLong("weft.programs", 8) - 1);
    }

    @Property
    void optimisingChangesNothingButRounding(@ForAll("seeds") long seed) {
        String program = new Programs(seed, Expressions.Numbers.WHOLE).mixed();

        assertAgreeUpToRounding(
                program,
                oneThread.run(program, settings -> settings),
                oneThread.run(program, settings -> settings.optimizes(false)));
    }

    @Property
    void sharingStorageIsLikeCopying(@ForAll("seeds") long seed) {
        String sharing = new Programs(seed, Expressions.Numbers.WHOLE).ofWritesToSharedValues();
        String copying = new Programs(seed, Expressions.Numbers.WHOLE_AND_COPIED).ofWritesToSharedValues();

        assertAgreeUpToRounding(
                sharing,
                oneThread.run(sharing, settings -> settings),
                oneThread.run(copying, settings -> settings.optimizes(false)));
    }

    @Property
    void compilingLoopsChangesNoBit(@ForAll("seeds") long seed) {
        String program = new Programs(seed, Expressions.Numbers.REAL).ofLoopsOverCells();
        Engine.Transcript interpreted = oneThread.run(program, settings -> settings.hotIterations(Long.MAX_VALUE));

        for (long hot : List.of(0L, 2L)) {
            List<String> log = new ArrayList<>();
            assertThat(oneThread.run(
                            program,
                            settings -> settings.hotIterations(hot).stats(1).log(log::add)))
                    .as("compiled after %d iterations:%n%s", hot, program)
                    .isEqualTo(interpreted);
            boolean compiled = !log.isEmpty() && !log.get(0).contains("Loops compiled to bytecode: 0 ");
            Statistics.label("compiled").collect(compiled);
        }
        Statistics.label("compiled").coverage(runs -> runs.check(true).percentage(share -> share >= 50));
    }

    @Property
    void workersAndThreadsChangeNoBit(@ForAll("seeds") long seed) {
        String program = new Programs(seed, Expressions.Numbers.REAL).ofParfors();
        Engine.Transcript alone = oneThread.run(program, settings -> settings.par(1));

        assertThat(List.of(
                        oneThread.run(program, settings -> settings.par(3)),
                        twoThreads.run(program, settings -> settings),
                        fourThreads.run(program, settings -> settings.par(2).hotIterations(1))))
                .as("%s", program)
                .containsOnly(alone);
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
            if (line.contains(".") && wanted.contains(".")) {
                double number = Double.parseDouble(wanted);
                assertThat(Double.parseDouble(line))
                        .as("%s", context)
                        .isCloseTo(number, within(1e-10 * (1 + Math.abs(number))));
            } else {
                assertThat(line).as("%s", context).isEqualTo(wanted);
            }
        }
    }
}
