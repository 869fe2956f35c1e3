package dev.weft.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.loop.remote.Bidder;
import dev.weft.loop.remote.Offer;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.serialization.Wire;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the planner runs a loop that names no mode. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlacementTest {
    private static final Offer LARGE = new Offer(64, 0.1, 0.01, 1e9, 1L << 30);

    /** The estimate counts a branch that is never taken, so this looks like minutes of work. */
    private static final String HEAVY = """
            X = rand(rows=40, cols=100, seed=1)
            R = matrix(0, 40, 1)
            parfor (i in 1:40 %s) {
              s = sum(%s)
              if (s < 0) for (k in 1:100000) s = s + sum(exp(matrix(s, 100, 100)))
              R[i, 1] = s
            }
            print(sum(R))""";

    private static final String BY_ROWS = HEAVY.formatted("", "X[i, ]");

    private final Engine engine = new Engine(2);
    private final Wire wire = new Wire();

    private final class Remote implements Bidder {
        final ParforOptions.Mode mode;
        final ByteBackend backend = new ByteBackend(wire, 1);
        final Offer guess;
        final @Nullable Offer real;
        int questions;
        int connections;

        /** @param real null if it cannot be reached */
        Remote(ParforOptions.Mode mode, Offer guess, @Nullable Offer real) {
            this.mode = mode;
            this.guess = guess;
            this.real = real;
        }

        @Override
        public @Nullable Offer offer() {
            questions++;
            return connections > 0 ? real : guess;
        }

        @Override
        public void connect() {
            connections++;
            if (real == null) {
                throw new ScriptError("no node answers", "start one");
            }
        }
    }

    @AfterAll
    void stop() {
        engine.close();
    }

    private Remote cluster(Offer guess, @Nullable Offer real) {
        return new Remote(ParforOptions.Mode.CLUSTER, guess, real);
    }

    /** Returns the plans. */
    private String run(String text, Remote... remotes) {
        List<String> log = Collections.synchronizedList(new ArrayList<>());
        Engine.Transcript transcript = engine.run(text, settings -> {
            for (Remote remote : remotes) {
                settings.backend(remote.mode, remote.backend).bidder(remote.mode, remote);
            }
            return settings.explain(RunSettings.Explain.RUNTIME).log(log::add);
        });
        assertThat(transcript.error()).isEmpty();
        assertThat(transcript).isEqualTo(engine.run(text, settings -> settings));
        return String.join("\n", log);
    }

    @Test
    void aLongLoopGoesWhereItIsFastestAndThePlanSaysWhy() {
        Offer small = new Offer(4, 0.1, 0.01, 1e9, 1L << 30);
        Remote cluster = cluster(LARGE, LARGE);
        Remote spark = new Remote(ParforOptions.Mode.REMOTE_SPARK, small, small);
        assertThat(run(BY_ROWS, cluster, spark))
                .contains("mode: CLUSTER (here: ", "on 64 cores", "REMOTE_SPARK: ", "MB to move");
        assertThat(cluster.backend.iterations).isEqualTo(40);
        assertThat(spark.connections).isZero();
    }

    @Test
    void sparkPartitionsAnInputIfItCan() {
        Remote plain = new Remote(ParforOptions.Mode.REMOTE_SPARK, LARGE, LARGE);
        Remote fused = new Remote(ParforOptions.Mode.REMOTE_SPARK_DP, LARGE, LARGE);
        assertThat(run(BY_ROWS, plain, fused)).contains("mode: REMOTE_SPARK_DP (");
        assertThat(run(HEAVY.formatted("", "X * i"), plain, fused))
                .contains("mode: REMOTE_SPARK (", "no input can be partitioned");
    }

    @Test
    void aShortLoopAsksForNoOffer() {
        Remote cluster = cluster(LARGE, LARGE);
        assertThat(run("s = 0; parfor (i in 1:10) s += i; print(s)", cluster)).contains("mode: LOCAL (too little work");
        assertThat(cluster.questions).isZero();
    }

    @Test
    void nothingConnectsForAnOfferThatCannotPay() {
        for (Offer poor : List.of(
                new Offer(2, 0, 0, 1e9, 1L << 30),
                new Offer(64, 1e6, 0, 1e9, 1L << 30),
                new Offer(64, 0, 0, 1e-3, 1L << 30),
                new Offer(64, 0, 0, 1e9, 0))) {
            Remote cluster = cluster(poor, LARGE);
            assertThat(run(BY_ROWS, cluster)).contains("mode: LOCAL (here: ");
            assertThat(cluster.connections).isZero();
        }
    }

    @Test
    void aBackendThatIsSmallerThanItSeemedIsLeftAlone() {
        Remote cluster = cluster(LARGE, new Offer(1, 0, 0.01, 1e9, 1L << 30));
        assertThat(run(BY_ROWS, cluster)).contains("mode: LOCAL (here: ", "on 1 cores");
        assertThat(cluster.backend.iterations).isZero();
    }

    @Test
    void aBackendOutOfReachIsTriedOnce() {
        Remote cluster = cluster(LARGE, null);
        assertThat(run(BY_ROWS + "\n" + BY_ROWS, cluster))
                .containsOnlyOnce("without the mode CLUSTER: no node answers");
        assertThat(cluster.connections).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {", mode=LOCAL", ", opt=NONE", ", par=2"})
    void whatIsGivenBinds(String options) {
        Remote cluster = cluster(LARGE, LARGE);
        assertThat(run(HEAVY.formatted(options, "X[i, ]"), cluster)).contains("mode: LOCAL (");
        assertThat(cluster.connections).isZero();
    }

    @Test
    void aLoopThatCallsTheHostStaysHere() {
        Remote cluster = cluster(LARGE, LARGE);
        Script script = Script.compile(
                new Source("test.dml", HEAVY.formatted("", "X[i, ] + same(i)")),
                new ScriptSetup(
                        Outcome.PROJECT,
                        Map.of(),
                        Folders.ALL,
                        Set.of(),
                        Set.of(),
                        Map.of("same", arguments -> arguments.get(0)),
                        List.of()));
        assertThat(engine.run(
                                script,
                                settings -> settings.backend(cluster.mode, cluster.backend)
                                        .bidder(cluster.mode, cluster))
                        .error())
                .isEmpty();
        assertThat(cluster.connections).isZero();
    }

    @Test
    void theCommandConsidersOnlyWhatIsConfiguredAndAllowed(@TempDir Path folder) {
        String text = "s = 0; parfor (i in 1:10) s += i; print(s)";
        String none = "no other backend is configured and allowed";
        assertThat(Outcome.of(folder, "-s", text, "-explain").err()).contains(none);
        assertThat(Outcome.of(folder, "-s", text, "--cluster", "127.0.0.1:1", "-exec", "singlenode", "-explain")
                        .err())
                .contains(none);
        assertThat(Outcome.of(folder, "-s", text, "--cluster", "127.0.0.1:1", "-explain")
                        .err())
                .contains("too little work");
        assertThat(Outcome.of(folder, "-s", text, "-exec", "spark", "-explain").err())
                .contains("too little work");
    }
}
