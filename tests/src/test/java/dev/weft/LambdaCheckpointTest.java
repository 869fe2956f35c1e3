package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.tests.Javac;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Java loop resumes its own work, and no other, though the folder and the version stay the same. */
@Timeout(60)
class LambdaCheckpointTest {
    /** It cannot travel, and contains itself. */
    static final class Model {
        final double rate;
        final Model self = this;
        final long neverRead = System.nanoTime();
        final transient SplittableRandom leftToTheVersion = new SplittableRandom();

        Model(double rate) {
            this.rate = rate;
        }

        double at(int i) {
            return self.rate * i + 0 * leftToTheVersion.nextInt(1);
        }
    }

    private final Weft weft = Weft.builder().threads(2).build();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        weft.close();
    }

    /** Makes the work afresh each time, as a new process would. */
    private void assertToldApart(IntFunction<LoopWork<?>> variant) {
        List<Object> results = new ArrayList<>();
        for (int which : new int[] {1, 2}) {
            results.add(weft.run(variant.apply(which).seed(1)));
            assertThat((Object) weft.run(kept(variant.apply(which)))).isEqualTo(results.get(which - 1));
        }
        assertThat(results.get(0)).isNotEqualTo(results.get(1));
        long journalled = journalBytes();
        assertThat((Object) weft.run(kept(variant.apply(1)))).isEqualTo(results.get(0));
        assertThat(journalBytes()).as("it ran nothing again").isEqualTo(journalled);
    }

    private <R> Work<R> kept(LoopWork<R> loop) {
        return loop.checkpoint(folder.resolve("kept"), "1").seed(1);
    }

    private long journalBytes() {
        return folder.resolve("kept")
                .toFile()
                .listFiles(file -> file.length() > 0)[0]
                .length();
    }

    private static LoopWork<?> showing(Object captured) {
        return Loop.range(0, 3).map(i -> captured + " " + i);
    }

    @Test
    void capturedValuesCount() {
        assertToldApart(rate -> Loop.range(0, 100).sum(i -> rate * i));
        assertToldApart(rate -> Loop.range(0, 100).sum(new Model(rate)::at));
        assertToldApart(n -> showing(Optional.of(List.of(BigDecimal.valueOf(n)))));
        assertToldApart(n -> showing(Path.of("part" + n)));
        assertToldApart(n -> showing(ZoneId.of("+0" + n)));
        assertToldApart(n -> showing(BitSet.valueOf(new long[] {n})));
        assertToldApart(n -> showing(new AtomicReference<>(n)));
        assertToldApart(n -> showing(n == 1 ? (Object) 1L : (Object) 1.0));
        assertToldApart(n -> {
            AtomicLong rate = new AtomicLong(n);
            return Loop.range(0, 9).sum(i -> rate.get() * i);
        });
        assertToldApart(n -> {
            Random random = new Random(n);
            return Loop.range(0, 1).sum(i -> random.nextDouble());
        });
        assertToldApart(n -> {
            DmlMatrix matrix = DmlMatrix.wrap(1, 1, new double[] {n});
            return Loop.range(0, 9).sum(i -> matrix.get(0, 0));
        });
        assertToldApart(n -> {
            Map<String, Integer> sorted = n == 1 ? new TreeMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            sorted.put("a", 1);
            Map<String, Integer> map = Collections.unmodifiableMap(sorted);
            return Loop.range(0, 9).sum(i -> map.getOrDefault("A", 0));
        });
        assertToldApart(n -> {
            Comparator<String> order = Comparator.comparing(text -> text.charAt(n));
            return Loop.range(0, 1).sum(i -> order.compare("abc", "acb"));
        });
    }

    @Test
    void aChangeBetweenTwoRunsOfOneWorkCounts() {
        double[][] rate = {{1}};
        Work<Double> work = kept(Loop.range(0, 100).sum(i -> rate[0][0] * i));

        assertThat(weft.run(work)).isEqualTo(4950);
        rate[0][0] = 2;
        assertThat(weft.run(work)).isEqualTo(9900);
    }

    @Test
    void theOrderOfAHashTableDoesNot() {
        AtomicInteger capacity = new AtomicInteger(2);
        assertToldApart(n -> {
            Map<Integer, Model> models = new HashMap<>(capacity.updateAndGet(last -> 2 * last));
            List.of(64, 33, 18, 11).forEach(key -> models.put(key, new Model(key * n)));
            return Loop.range(0, 9).sum(i -> models.get(33).at(i));
        });
    }

    @Test
    void everyFunctionOfTheLoopCounts() {
        RangeLoop range = Loop.range(1, 5);
        assertToldApart(n -> n == 1 ? range.sum(i -> i) : range.sum(i -> -i));
        assertToldApart(n -> range.sum(n == 1 ? Math::sqrt : Math::log));
        assertToldApart(n -> range.reduce(i -> i, n == 1 ? Math::min : Math::max));
        assertToldApart(
                n -> range.withState(() -> n).withRandom().sum(it -> it.item().state()));
        assertToldApart(n -> range.sum(new Body.IntToDouble() {
            private static final long serialVersionUID = 1;

            @Override
            public double apply(int index) {
                return n;
            }
        }));
        assertToldApart(n -> {
            IntToLongFunction onlyOneOfItsType = i -> (long) i * n;
            return range.sum(onlyOneOfItsType::applyAsLong);
        });
    }

    @Test
    void itemsThatCannotTravelCount() {
        assertToldApart(n -> Loop.over(List.of(new Model(n), new Model(3))).sum(model -> model.at(1)));
        assertToldApart(n -> Loop.over(List.of(Path.of("part" + n))).map(Path::toString));
        assertToldApart(n -> {
            List<Object> tokens = List.of(new Object(), new Object());
            Object chosen = tokens.get(n - 1);
            return Loop.over(tokens).map(chosen::equals);
        });
    }

    @Test
    void innerWorkCounts() {
        Weft engine = weft;
        assertToldApart(n -> {
            Work<Collected<Double>> inner = Loop.range(0, 3).sum(i -> i * n).collectingFailures();
            return Loop.range(0, 2).sum(i -> engine.run(inner).value());
        });
        assertToldApart(n -> {
            ScriptWork inner = engine.script("x = " + n).outputs("x").prepare().work();
            return Loop.range(0, 2).sum(i -> engine.run(inner).get("x").asDouble());
        });
    }

    @Test
    void countersAndChannelsDoNot() {
        AtomicInteger calls = new AtomicInteger();
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        try {
            for (int run = 0; run < 2; run++) {
                weft.run(kept(Loop.range(0, 10)
                        .forEach(i -> pool.submit(calls::incrementAndGet).get())));
            }
        } finally {
            pool.shutdown();
        }
        assertThat(calls).hasValue(10);
    }

    @Test
    void whatCannotBeHashedIsRefusedBeforeAnyWorkStarts() {
        SplittableRandom random = new SplittableRandom(1);
        List<IntUnaryOperator> alike = List.of(i -> i, i -> -i);
        LongUnaryOperator composed = LongUnaryOperator.identity().andThen(Math::negateExact);

        assertRefused(Loop.over(List.of(random)).sum(SplittableRandom::nextInt), "SplittableRandom", "items");
        assertRefused(Loop.over(List.of(System.out)).forEach(out -> {}), "PrintStream", "items");
        assertRefused(Loop.range(0, 1).sum(i -> random.nextInt()), "SplittableRandom", "withState", "transient");
        assertRefused(Loop.range(0, 1).sum(alike.get(0)::applyAsInt), "a lambda in", "Serializable");
        assertRefused(Loop.range(0, 1).sum(composed::applyAsLong), "a lambda in", "Serializable");
        assertThat(weft.stats().iterations()).isZero();
    }

    private void assertRefused(LoopWork<?> loop, String... words) {
        assertThatThrownBy(() -> weft.run(kept(loop)))
                .isExactlyInstanceOf(WeftException.class)
                .hasMessageContaining("a checkpoint cannot hash")
                .hasMessageContainingAll(words);
    }

    @Test
    void theCodeThatTheBodyReachesCountsAndNoOther() throws Exception {
        String source = """
                public class App {
                    static double rate;
                    public static Object work() { rate = 1; return dev.weft.Loop.range(0, 1).sum(i -> rate * Helper.of().value() * 1); }
                    static String unrelated() { return "before"; }
                }
                interface Part { int value(); }
                class Helper { static Part of() { return new Hidden(); } }
                class Hidden implements Part { public int value() { return 1; } }
                """;

        assertThat(runCompiled(source)).isEqualTo(1.0);
        long journalled = journalBytes();
        assertThat(runCompiled("\n\n" + source.replace("before", "after"))).isEqualTo(1.0);
        assertThat(journalBytes()).isEqualTo(journalled);
        assertThat(runCompiled(source.replace("* 1", "* 2"))).isEqualTo(2.0);
        assertThat(runCompiled(source.replace("return 1", "return 3"))).isEqualTo(3.0);
        assertThat(runCompiled(source.replace("rate = 1", "rate = 4"))).isEqualTo(4.0);
        String reflective = source.replace(
                        "new Hidden()", "(Part) Class.forName(\"Hidden\").getDeclaredConstructor().newInstance()")
                .replace("of() {", "of() throws Exception {");
        assertThat(runCompiled(reflective)).isEqualTo(1.0);
        assertThat(runCompiled(reflective.replace("return 1", "return 5"))).isEqualTo(5.0);
    }

    private Object runCompiled(String source) throws Exception {
        try (URLClassLoader loader = Javac.compile(folder.resolve("classes"), Map.of("App", source))) {
            return weft.run(
                    kept((LoopWork<?>) loader.loadClass("App").getMethod("work").invoke(null)));
        }
    }
}
