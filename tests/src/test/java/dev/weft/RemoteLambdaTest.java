package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.data.Value;
import dev.weft.internal.loop.FaultPolicy;
import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.LambdaEntry;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.Shipment;
import dev.weft.loop.Site;
import dev.weft.loop.remote.Input;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Closures;
import dev.weft.serialization.Wire;
import dev.weft.serialization.codec.Digest;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Javac;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Java loops whose bodies, items and results all go through bytes. */
@Timeout(60)
class RemoteLambdaTest {
    enum Colour {
        RED,
        GREEN {
            @Override
            int weight() {
                return 2;
            }
        };

        int weight() {
            return 1;
        }
    }

    record Order(String name, Colour colour, int[] counts, List<Order> parts) {}

    record Price(String name, BigDecimal amount, Optional<LocalDate> due, Map<Colour, Set<Long>> tags) {}

    public static final class Declined extends Exception {
        private static final long serialVersionUID = 1;

        public Declined(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private final Wire wire = new Wire();
    private final ByteBackend backend = new ByteBackend(wire, 1);
    private final Weft weft = engineOn(backend);
    private int field = 3;

    private static Weft engineOn(ByteBackend backend) {
        Weft.Builder builder = Weft.builder().threads(2);
        builder.settings.remote = backend;
        return builder.build();
    }

    @AfterEach
    void close() {
        weft.close();
    }

    private <R> R remotely(Work<R> work) {
        return weft.run(work.seed(7).mode(Mode.CLUSTER));
    }

    private <R> void assertSameAsLocal(LoopWork<R> loop) {
        R expected = weft.run(loop.seed(7));
        assertThat(remotely(loop)).isEqualTo(expected);
        assertThat(remotely(loop.repeatable())).isEqualTo(expected);
    }

    @Test
    void everyKindOfResultHasTheLocalBitsThoughTasksAreLost() {
        double scale = 0.1;
        assertSameAsLocal(Loop.range(-5, 100_000).sum(i -> Math.sin(i) * scale));
        assertSameAsLocal(Loop.range(3, 5_000).mapToDouble(Math::sqrt));
        assertSameAsLocal(Loop.range(0, 500).map(i -> i % 3 == 0 ? null : "n" + i));
        assertSameAsLocal(Loop.range(0, 3_000).reduce(i -> new ArrayList<>(List.of(i)), (a, b) -> {
            a.addAll(b);
            return a;
        }));
        assertSameAsLocal(Loop.range(0, 77).forEach(i -> {}));
        assertSameAsLocal(Loop.range(0, 999)
                .withState(StringBuilder::new)
                .sum(it -> it.random().nextGaussian()));
        assertThat(backend.lost).isPositive();
    }

    @Test
    void recordsEnumsCollectionsAndLambdasTravelBothWays() {
        Order leaf = new Order("leaf", Colour.GREEN, new int[] {1, 2}, List.of());
        List<Order> orders = IntStream.range(0, 50)
                .mapToObj(i -> new Order("o" + i, Colour.values()[i % 2], new int[] {i}, List.of(leaf, leaf)))
                .toList();
        TreeMap<String, Character> sorted = new TreeMap<>((Comparator<String> & Serializable) (a, b) -> b.compareTo(a));
        sorted.putAll(Map.of("a", 'x', "b", 'y'));
        Set<Float> unordered = Set.of(1e20f, 1f, -1e20f, 3f);
        String[][] table = {{"p", null}, {}};
        Body.IntMapper<BigDecimal> cents = count -> BigDecimal.valueOf(count, 2);

        assertSameAsLocal(Loop.over(orders)
                .map(order -> new Price(
                        order.name()
                                + sorted.firstEntry()
                                + unordered
                                + table[0][1]
                                + order.colour().weight(),
                        cents.apply(order.counts()[0] + order.parts().get(1).counts()[1]),
                        Optional.of(LocalDate.EPOCH.plusDays(order.counts()[0])),
                        Map.of(order.colour(), Set.of(4L)))));
    }

    @Test
    void whatIsReachedTwiceTravelsOnce() {
        Order order = new Order("", Colour.RED, new int[0], List.of());
        for (int level = 0; level < 200; level++) {
            order = new Order("", Colour.RED, new int[0], List.of(order, order));
        }
        Order top = order;

        List<Order> parts = remotely(Loop.range(0, 1).map(i -> top)).get(0).parts();

        assertThat(parts.get(0) == parts.get(1)).isTrue();
    }

    @Test
    void whatIsLargeIsAnInputWithTheSameHashInEveryRun() {
        double[] weights = new Random(1).doubles(10_000).toArray();
        List<String> words = IntStream.range(0, 5_000).mapToObj(i -> "w" + i).toList();
        DmlMatrix matrix = DmlMatrix.wrap(100, 100, weights.clone());
        Set<Digest> digests = new HashSet<>();
        for (int run = 0; run < 2; run++) {
            int shift = run;
            List<DmlValue> values = remotely(Loop.range(0, 100)
                    .map(i -> DmlValue.of(words.get(i + shift) + (weights[i] == matrix.get(0, i)))));

            assertThat(values.get(9).asString()).isEqualTo("w" + (9 + shift) + "true");
            assertThat(backend.inputs).hasSize(3);
            backend.inputs.values().forEach(input -> digests.add(wire.digest(input.value())));
        }
        assertThat(digests).hasSize(3);
    }

    @Test
    void whatCannotTravelIsNamedBeforeAnyWorkStarts() {
        AtomicInteger counter = new AtomicInteger();
        Function<Integer, Integer> plain = i -> i;
        LinkedBlockingQueue<String> queue = new LinkedBlockingQueue<>();
        ConcurrentHashMap<String, String> concurrent = new ConcurrentHashMap<>();
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);

        assertRefused(
                Loop.range(0, 9).map(i -> counter.get()), "a java.util.concurrent.atomic.AtomicInteger", "withState");
        assertRefused(Loop.range(0, 9).map(i -> i * field), "a dev.weft.RemoteLambdaTest", "`this`");
        assertRefused(Loop.range(0, 9).map(plain::apply), "a lambda in dev.weft.RemoteLambdaTest", "Serializable");
        assertRefused(Loop.over(List.of(queue)).map(item -> 1), "LinkedBlockingQueue", "use a record");
        assertRefused(Loop.range(0, 9).map(i -> concurrent.size()), "ConcurrentHashMap", "declare the variable");
        assertRefused(Loop.range(0, 9).map(i -> cycle.size()), "contains itself", "positions");
        assertThat(weft.stats().iterations()).isZero();
        assertRefused(Loop.range(0, 9).map(i -> new StringBuilder()), "results, a java.lang.StringBuilder", "record");
    }

    private void assertRefused(Work<?> work, String... words) {
        assertThatThrownBy(() -> remotely(work))
                .isExactlyInstanceOf(WeftException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void aWriteToACapturedCopyFailsRatherThanIsLost() {
        double[] large = new double[10_000];
        double[] signs = {1, 1};
        int[][] nested = new int[2][9];
        List<Integer> list = new ArrayList<>();

        assertRefused(Loop.range(0, 9).forEach(i -> large[i] = 1), "changed a double[]", "map");
        assertRefused(Loop.range(0, 9).forEach(i -> nested[1][i]++), "changed a int[]");
        assertRefused(Loop.range(0, 9).forEach(list::add), "changed a java.util.ArrayList");
        assertRefused(Loop.range(0, 2).forEach(i -> Arrays.fill(signs, -1)), "changed a double[]");
        assertRefused(Loop.over(List.of(new int[] {2, 1})).forEach(Arrays::sort), "changed a int[] among its items");
        assertThat(remotely(Loop.over(List.of(new int[] {2, 1})).sum(item -> ++item[0])))
                .isEqualTo(3);
    }

    @Test
    void aLateWriteIsNoticedHoweverLongACheckTakes() {
        double[] large = new double[4_000_000];

        // One runner, as on a node: the backend above opens the loop anew for each task.
        LambdaEntry entry = new LambdaEntry(
                IndexRange.of(0, 9),
                Loop.range(0, 9).forEach(i -> large[i] = i == 8 ? 1 : 0).loop.terminal(),
                FaultPolicy.STRICT,
                0,
                false,
                new PublicTypes());
        assertThat(failedTasks(entry)).containsExactly(8L);
    }

    private List<Long> failedTasks(LambdaEntry entry) {
        ClassLoader loader = getClass().getClassLoader();
        Shipment shipment = new Closures(wire, entry, List.of(loader)).shipment(null);
        Site site = new Site(new ThreadBudget(1), LoopBackend.CALLER, 1L << 30, loader, Path.of(""));
        List<Value> inputs = shipment.inputs().stream().map(Input::value).toList();
        try (RemoteLoop loop = shipment.code().install(site).open(shipment.arguments(), inputs, shipment.files());
                TaskRunner runner = loop.openRunner(0, new Cancellation())) {
            return LongStream.range(0, entry.indices().count())
                    .filter(i -> runner.run(new Task(i, i + 1), interim -> {}).failure() != null)
                    .boxed()
                    .toList();
        }
    }

    /** Each collection goes out as a captured value, and comes back as a result. */
    private <T> T thereAndBack(T collection) {
        T back = remotely(Loop.range(0, 1).map(i -> collection)).get(0);
        assertThat(back).isNotSameAs(collection).isEqualTo(collection).hasToString(collection.toString());
        return back;
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void aCollectionKeepsItsClass() {
        List<Integer> numbers = List.of(3, 1, 2);
        Map<Colour, Integer> weights = Map.of(Colour.GREEN, 2);
        for (Object collection : List.of(
                new LinkedList<>(numbers),
                new Vector<>(numbers),
                new CopyOnWriteArrayList<>(numbers),
                Arrays.asList(3, 1),
                new HashSet<>(numbers),
                new ConcurrentSkipListSet<>(numbers),
                EnumSet.of(Colour.GREEN),
                new HashMap<>(weights),
                new ConcurrentHashMap<>(weights),
                new ConcurrentSkipListMap<>(weights),
                new EnumMap<>(weights))) {
            assertThat(thereAndBack(collection)).hasSameClassAs(collection);
        }
        assertThat(thereAndBack(new EnumMap<Colour, Integer>(Colour.class)).put(Colour.RED, 1))
                .isNull();
        assertThat(EnumSet.complementOf(thereAndBack(EnumSet.noneOf(Colour.class))))
                .containsExactly(Colour.values());
    }

    @Test
    void aHashTableKeepsItsOrderForTheBodyAndItsClassForTheCaller() {
        Map<Integer, Integer> roomy = new ConcurrentHashMap<>(1_000);
        List.of(64, 33, 18).forEach(key -> roomy.put(key, key));

        assertSameAsLocal(Loop.range(0, 1).map(i -> roomy.toString()));
        assertThat(remotely(Loop.range(0, 1).map(i -> {
                            ConcurrentHashMap<Integer, Integer> made = new ConcurrentHashMap<>(1_000);
                            made.putAll(roomy);
                            return made;
                        }))
                        .get(0))
                .isInstanceOf(ConcurrentHashMap.class)
                .isEqualTo(roomy);
    }

    @Test
    void aCollectionKeepsItsBehaviourBehindAnyWrapper() {
        TreeMap<String, Integer> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(Map.of("a", 1, "B", 2));
        Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
        recent.putAll(anyCase);

        assertThat(thereAndBack(anyCase).get("A")).isEqualTo(1);
        assertThat(thereAndBack(Collections.unmodifiableMap(Collections.synchronizedMap(anyCase)))
                        .get("A"))
                .isEqualTo(1);
        assertThat(thereAndBack(Collections.unmodifiableMap(anyCase).keySet()).contains("A"))
                .isTrue();
        assertThat(thereAndBack(new TreeSet<>(Set.of(1, 2)).descendingSet()).first())
                .isEqualTo(2);
        Map<String, Integer> back = thereAndBack(recent);
        assertThat(back.get("a")).isEqualTo(1);
        assertThat(back.keySet()).containsExactly("B", "a");
        assertThatThrownBy(thereAndBack(List.of(1))::clear).isInstanceOf(UnsupportedOperationException.class);
        thereAndBack(Collections.unmodifiableSet(EnumSet.of(Colour.RED)));
        thereAndBack(Collections.synchronizedList(List.of(1)));
        thereAndBack(Collections.singletonMap(1, 2));
        thereAndBack(Map.of(1, 2).keySet());
        thereAndBack(new ArrayList<>(List.of(1, 2)).subList(0, 1));
        thereAndBack(new AbstractList<Integer>() {
            @Override
            public Integer get(int index) {
                return index;
            }

            @Override
            public int size() {
                return 2;
            }
        });
    }

    static final class AnyCase extends HashMap<String, Integer> {
        private static final long serialVersionUID = 1;

        @Override
        public Integer get(Object key) {
            return super.get(key.toString().toLowerCase(Locale.ROOT));
        }
    }

    private static List<Body.Factory<Object>> oddCollections() {
        return List.of(
                AnyCase::new,
                () -> Collections.unmodifiableMap(new AnyCase()),
                () -> new LinkedHashMap<String, String>() {
                    private static final long serialVersionUID = 1;

                    @Override
                    protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
                        return size() > 1;
                    }
                },
                IdentityHashMap::new,
                WeakHashMap::new,
                () -> new IdentityHashMap<>().keySet(),
                () -> Collections.synchronizedMap(new IdentityHashMap<>()),
                () -> Collections.newSetFromMap(new IdentityHashMap<>()),
                () -> new Properties(new Properties()));
    }

    @Test
    void aCollectionWhoseCopyWouldBehaveOtherwiseIsRefusedBothWays() {
        assertThat(oddCollections()).allSatisfy(maker -> {
            Object captured = maker.create();
            assertRefused(Loop.range(0, 1).sum(i -> captured.hashCode()), "might not behave as it does", "TreeMap");
            assertRefused(Loop.range(0, 1).map(i -> maker.create()), "results", "might not behave as it does");
        });
    }

    @Test
    void aFailureKeepsItsIterationAndItsCause() {
        LoopWork<double[]> loop = Loop.range(10, 400).mapToDouble(i -> {
            if (i % 100 == 37) {
                throw new Declined("no " + i, new UncheckedIOException("disk", new IOException("full")));
            }
            return i;
        });

        IterationException thrown = catchThrowableOfType(IterationException.class, () -> remotely(loop));
        Collected<double[]> collected = remotely(loop.repeatable().collectingFailures());

        assertThat(thrown.index()).isEqualTo(37);
        assertThat(thrown.getCause()).isInstanceOf(Declined.class).hasMessage("no 37");
        assertThat(thrown.getCause().getStackTrace()[0].getClassName())
                .isEqualTo(getClass().getName());
        assertThat(thrown.getCause().getCause())
                .isInstanceOf(UncheckedIOException.class)
                .hasRootCauseMessage("full");
        assertThat(collected.failures()).extracting(IterationException::index).containsExactly(37, 137, 237, 337);
        assertThat(collected.failures().get(3).getCause()).isInstanceOf(Declined.class);
        assertThat(collected.value()[27]).isNaN();
    }

    @Test
    void aNodeWithoutTheSameClassesSaysSo(@TempDir Path folder) throws Exception {
        try (URLClassLoader ours = application(folder.resolve("ours"), 2);
                URLClassLoader same = application(folder.resolve("same"), 2);
                URLClassLoader older = application(folder.resolve("older"), 3);
                URLClassLoader partial = application(folder.resolve("partial"), 2)) {
            Files.delete(folder.resolve("partial/Helper.class"));
            Work<?> work = workOf(ours);

            List<?> results = (List<?>) runOn(same, work);

            assertThat(results).hasToString("[Twice[value=0], Twice[value=2]]");
            assertThat(results.get(0).getClass().getClassLoader()).isSameAs(ours);
            assertThatThrownBy(() -> runOn(getClass().getClassLoader(), work))
                    .hasMessageContainingAll("does not have the class App", "weft node --jars");
            assertThatThrownBy(() -> runOn(older, work))
                    .hasMessageContainingAll("another version of the class App", "weft node --jars");
            assertThatThrownBy(() -> runOn(partial, work))
                    .hasMessageContainingAll("does not have the class Helper", "weft node --jars");
        }
    }

    @Test
    void aNodeWithAnotherVersionOfAnyClassSaysSo(@TempDir Path folder) throws Exception {
        String source = """
                public class App {
                    public static double rate = 1;
                    public static Object work() { return dev.weft.Loop.range(0, 1).sum(i -> rate * Helper.of().value()); }
                }
                interface Part { int value(); }
                class Helper { static Part of() { return new Deep(); } }
                class Deep implements Part { public int value() { return 1; } }
                class FoundByName { int value = 2; }
                """;
        try (URLClassLoader ours = inJar(folder.resolve("ours"), source);
                URLClassLoader same = Javac.compile(folder.resolve("same"), Map.of("App", source));
                URLClassLoader deep = inJar(folder.resolve("deep"), source.replace("return 1", "return 3"));
                URLClassLoader named = inJar(folder.resolve("named"), source.replace("= 2", "= 3"))) {
            Work<?> work = workOf(ours);

            assertThat(runOn(same, work)).isEqualTo(1.0);
            assertThatThrownBy(() -> runOn(deep, work)).hasMessageContaining("another version of the class Deep");
            assertThatThrownBy(() -> runOn(named, work)).hasMessageContaining("version of the class FoundByName");
            assertThatThrownBy(() -> runOn(named, workOf(same))).hasMessageContaining("the class FoundByName");
            ours.loadClass("App").getField("rate").set(null, 2.0);
            assertThatThrownBy(() -> runOn(same, work))
                    .hasMessageContainingAll("static field App.rate", "local variable");
        }
    }

    private static Work<?> workOf(ClassLoader application) throws ReflectiveOperationException {
        return ((Work<?>) application.loadClass("App").getMethod("work").invoke(null)).mode(Mode.CLUSTER);
    }

    private URLClassLoader inJar(Path folder, String source) throws IOException {
        Javac.compile(folder, Map.of("App", source)).close();
        String jar = folder + ".jar";
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", folder.toString(), ".");
        return new URLClassLoader(
                new URL[] {Path.of(jar).toUri().toURL()}, getClass().getClassLoader());
    }

    private Object runOn(ClassLoader node, Work<?> work) {
        try (Weft engine = engineOn(new ByteBackend(wire, 1, node))) {
            return engine.run(work);
        }
    }

    private URLClassLoader application(Path folder, int factor) throws IOException {
        return Javac.compile(folder, Map.of("App", """
                public class App {
                    record Twice(int value) {}
                    public static Object work() { return dev.weft.Loop.range(0, 2).map(i -> new Twice(Helper.same(%d * i))); }
                }
                class Helper { static int same(int value) { return value; } }
                """.formatted(factor)));
    }

    @Test
    void aCheckpointedLoopResumesInAnotherModeWithItsRandomNumbers(@TempDir Path folder) throws IOException {
        Path switchedOn = folder.resolve("on");
        String name = switchedOn.toString();
        LoopWork<List<Price>> loop = Loop.range(0, 40).withRandom().map(it -> {
            boolean resumed = Files.exists(Path.of(name));
            if (it.index() == 30 && !resumed) {
                throw new IOException("down");
            }
            return new Price(
                    resumed ? "late" : "early", new BigDecimal(it.random().nextLong()), Optional.empty(), Map.of());
        });
        LoopWork<List<Price>> kept = loop.partitioner(Partitioner.FIXED, 10).checkpoint(folder.resolve("kept"), "1");
        assertThatThrownBy(() -> weft.run(kept.seed(5).workers(2))).isInstanceOf(IterationException.class);
        Files.createFile(switchedOn);

        List<Price> resumed = weft.run(kept.mode(Mode.CLUSTER));

        assertThat(resumed.stream().map(Price::amount))
                .isEqualTo(weft.run(loop.seed(5)).stream().map(Price::amount).toList());
        assertThat(resumed.subList(0, 30)).allMatch(price -> price.name().equals("early"));
        assertThat(weft.run(kept)).isEqualTo(resumed);
    }

    @Test
    void aCheckpointIsUsedOnlyForTheSameVersionItemsAndKind(@TempDir Path folder) {
        AtomicInteger ran = new AtomicInteger();
        Body.ToDouble<Integer> body = item -> item + 0.0 * ran.incrementAndGet();
        LoopWork<Double> sum = Loop.over(List.of(1, 2, 3)).sum(body);

        assertThat(weft.run(sum.checkpoint(folder, "1"))).isEqualTo(6);
        assertThat(weft.run(sum.checkpoint(folder, "1"))).isEqualTo(6);
        assertThat(ran).hasValue(3);
        assertThat(weft.run(sum.checkpoint(folder, "2"))).isEqualTo(6);
        assertThat(ran).hasValue(6);
        assertThat(weft.run(Loop.over(List.of(1, 2, 4)).sum(body).checkpoint(folder, "1")))
                .isEqualTo(7);
        assertThat(weft.run(Loop.over(List.of(1, 2, 3)).mapToDouble(body).checkpoint(folder, "1")))
                .containsExactly(1, 2, 3);
    }

    @Test
    void aCheckpointedScriptSkipsWhatItHasDoneUnlessAnInputHasChanged(@TempDir Path folder) {
        ScriptWork work = weft.script(
                        "R = matrix(0, 8, 1)\nparfor (i in 1:8) { R[i, 1] = x * sum(rand(rows=2, cols=2)) }")
                .inputs("x")
                .outputs("R")
                .prepare()
                .work()
                .checkpoint(folder);

        double[] first = weft.run(work.with("x", 1.0)).get("R").asMatrix().toArray();
        long journalled =
                folder.toFile().listFiles(file -> file.length() > 0)[0].length();
        double[] again = weft.run(work.with("x", 1.0)).get("R").asMatrix().toArray();

        assertThat(again).isEqualTo(first);
        assertThat(folder.toFile().listFiles(file -> file.length() > 0)[0]).hasSize(journalled);
        assertThat(weft.run(work.with("x", 2.0)).get("R").asMatrix().get(3, 0)).isEqualTo(2 * first[3]);
    }

    record Buffer(int[] target, boolean fails) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            if (fails) {
                throw new IOException("disk full");
            }
            target[0]++;
        }
    }

    @Test
    void whatHappensAsAStateClosesOnANodeReachesTheCaller() {
        int[] out = {0};
        RangeLoop range = Loop.range(0, 99);
        try (Weft driver = Weft.builder().threads(2).build()) {
            assertThat(driver.run(range.withState(() -> new Buffer(new int[1], false))
                            .sum(Iteration::index)
                            .mode(Mode.CLUSTER)))
                    .isEqualTo(4851);
            assertThatThrownBy(() -> driver.run(range.withState(() -> new Buffer(new int[1], true))
                            .forEach(it -> {})
                            .mode(Mode.CLUSTER)))
                    .isExactlyInstanceOf(WeftException.class)
                    .hasMessageContaining("closing a worker's state failed")
                    .hasRootCauseInstanceOf(IOException.class);
            assertThatThrownBy(() -> driver.run(range.withState(() -> new Buffer(out, false))
                            .forEach(it -> {})
                            .mode(Mode.CLUSTER)))
                    .hasMessageContaining("changed a int[]");
        }
    }
}
