package dev.weft.tests.parfor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.analysis.binding.Binder;
import dev.weft.analysis.dependency.LoopReport;
import dev.weft.analysis.dependency.ParforAnalysis;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.serialization.Wire;
import dev.weft.syntax.loading.Library;
import dev.weft.syntax.loading.Linking;
import dev.weft.syntax.loading.ProgramLoader;
import dev.weft.tests.ByteBackend;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.statistics.Statistics;

/** Weft refuses exactly the dependent loops, and gives the answer of {@code for} on the rest. */
class GeneratedLoopsTest {
    private static final Pattern REFUSAL =
            Pattern.compile("(\\w+) dependency on (\\w+): iteration (\\w+) = (-?\\d+) .* iteration \\3 = (-?\\d+) ");

    private enum Stage {
        AT_COMPILE_TIME,
        AT_ENTRY,
        DURING_THE_RUN
    }

    private final Engine engine = new Engine();
    private final Wire wire = new Wire();

    @AfterProperty
    void stop() {
        engine.close();
    }

    @Provide
    Arbitrary<GeneratedLoop> loops() {
        return Arbitraries.randomValue(LoopGenerator::generate);
    }

    /** The system property {@code weft.loops} sets how many loops are tried. */
    static final class LoopCount implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
                throws Throwable {
            context.attributes().setTries(Integer.getInteger("weft.loops", 400));
            return property.execute();
        }
    }

    @AddLifecycleHook(LoopCount.class)
    @Property(seed = "2027", shrinking = ShrinkingMode.OFF)
    void agreesWithTheOracle(@ForAll("loops") GeneratedLoop loop, @ForAll Random random) {
        Oracle oracle = new Oracle();
        boolean fails =
                catchThrowableOfType(Oracle.OutOfRange.class, () -> loop.code().run(oracle)) != null;
        Stage stage = stageOf(loop);
        if (fails || !oracle.collisions().isEmpty()) {
            for (RunSettings.Builder settings : variedSettings(random)) {
                ScriptError error = catchThrowableOfType(
                        ScriptError.class, () -> Engine.run(Engine.compile(loop.text()), settings));
                assertThat(error)
                        .as("the failure, given the collisions %s", oracle.collisions())
                        .isNotNull();
                checkFailure(error, oracle.collisions(), fails);
            }
        } else {
            checkSuccess(loop, oracle, random);
        }
        Statistics.collect(
                fails ? "subscript out of range" : (oracle.collisions().isEmpty() ? "accepted " : "refused ") + stage);
        Statistics.coverage(coverage -> {
            for (Stage each : Stage.values()) {
                coverage.check("accepted " + each).percentage(share -> share > 1);
                coverage.check("refused " + each).percentage(share -> share > 1);
            }
        });
    }

    private void checkSuccess(GeneratedLoop loop, Oracle oracle, Random random) {
        List<String> expected = Engine.run(
                Engine.compile(loop.text().replace("parfor", "for")),
                RunSettings.builder().optimizes(false));
        assertThat(Double.parseDouble(expected.get(expected.size() - 1)))
                .as("the oracle's checksum")
                .isEqualTo(loop.checksum().run(oracle));
        Script script = Engine.compile(loop.text());
        for (RunSettings.Builder settings : variedSettings(random)) {
            assertThat(Engine.run(script, settings)).isEqualTo(expected);
        }
        Script unchecked = Engine.compile(loop.text().replace(", par =", ", check = 0, par ="));
        assertThat(Engine.run(unchecked, engine.settings())).as("with check=0").isEqualTo(expected);
    }

    private static void checkFailure(ScriptError error, Set<String> collisions, boolean outOfRange) {
        Matcher refusal = REFUSAL.matcher(error.getMessage());
        if (!refusal.find()) {
            assertThat(collisions)
                    .as("collisions that outrank: %s", error.getMessage())
                    .isEmpty();
            return;
        }
        String counter = refusal.group(3);
        // Past an error the oracle knows nothing, and past a stale read in an inner loop the outer one goes astray.
        if (!outOfRange
                && collisions.stream()
                        .noneMatch(collision -> isFurtherIn(collision.split(" ", -1)[2], counter))) {
            assertThat(collisions)
                    .contains(String.join(
                            " ", refusal.group(2), refusal.group(1), counter, refusal.group(4), refusal.group(5)));
        }
    }

    private static boolean isFurtherIn(String counter, String other) {
        return Expressions.COUNTERS.indexOf(counter) > Expressions.COUNTERS.indexOf(other);
    }

    private List<RunSettings.Builder> variedSettings(Random random) {
        return List.of(
                engine.settings().optimizes(false),
                new ByteBackend(wire, random.nextLong())
                        .takeOver(engine.settings())
                        .hotIterations(random.nextInt(20)),
                engine.settings().par(1).hotIterations(random.nextInt(4)),
                engine.settings().par(2 + random.nextInt(7)).hotIterations(random.nextInt(20)));
    }

    /** When the outer loop gets its verdict. */
    private static Stage stageOf(GeneratedLoop loop) {
        ParforAnalysis.Result analysis = ParforAnalysis.of(Binder.bind(ProgramLoader.load(
                new Source("generated.dml", loop.text()),
                Path.of("."),
                Map.of(),
                Folders.ALL,
                new Linking(Library.at(List.of()), Binder::isNative, Binder::isPure, Set.of()),
                null)));
        LoopReport report = LoopReport.of(analysis);
        if (report.refused() || !report.text().contains("checked at run time")) {
            return Stage.AT_COMPILE_TIME;
        }
        try {
            boolean tracked = !analysis.loops()
                    .get(0)
                    .undecidedAtEntry(
                            loop.range(),
                            name -> loop.atEntry().containsKey(name)
                                    ? Fact.of(loop.atEntry().get(name))
                                    : Fact.ANY)
                    .isEmpty();
            return tracked ? Stage.DURING_THE_RUN : Stage.AT_ENTRY;
        } catch (ScriptError refusal) {
            return Stage.AT_ENTRY;
        }
    }
}
