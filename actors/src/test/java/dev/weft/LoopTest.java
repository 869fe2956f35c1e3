package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class LoopTest {
    private final Weft weft = Weft.builder().threads(3).build();

    @AfterEach
    void close() {
        weft.close();
    }

    private static double awkward(int i) {
        return Math.sin(i) * Math.pow(10, i % 17);
    }

    @ParameterizedTest
    @EnumSource(Partitioner.class)
    void everyPartitionerAndWorkerCountGivesTheSameResults(Partitioner partitioner) {
        RangeLoop loop = Loop.range(-5, 3000);
        double sum = weft.run(loop.sum(LoopTest::awkward).workers(1));
        double[] expected =
                IntStream.range(-5, 3000).mapToDouble(LoopTest::awkward).toArray();
        String text = IntStream.range(-5, 3000).mapToObj(Integer::toString).collect(Collectors.joining());

        for (int workers : new int[] {2, 7}) {
            assertThat(weft.run(loop.sum(LoopTest::awkward)
                            .partitioner(partitioner, 13)
                            .workers(workers)))
                    .isEqualTo(sum);
            assertThat(weft.run(loop.mapToDouble(LoopTest::awkward)
                            .partitioner(partitioner, 13)
                            .workers(workers)))
                    .isEqualTo(expected);
            assertThat(weft.run(loop.reduce(Integer::toString, String::concat)
                            .partitioner(partitioner, 13)
                            .workers(workers)))
                    .contains(text);
        }
    }

    @Test
    void aSumHasTheBitsOfTheSameParfor() {
        double[] numbers =
                IntStream.range(0, 5000).mapToDouble(LoopTest::awkward).toArray();
        PreparedScript script = weft.script("s = 0.0; parfor (i in 1:nrow(x)) s += as.scalar(x[i])")
                .inputs("x")
                .outputs("s")
                .prepare();

        assertThat(weft.run(Loop.range(0, numbers.length).sum(i -> numbers[i])))
                .isEqualTo(weft.run(script.work().with("x", numbers)).get("s").asDouble());
    }

    @Test
    void mapsAListInOrderWithNulls() {
        List<String> words = new ArrayList<>(List.of("a", "", "ccc"));
        LoopWork<List<Integer>> lengths = Loop.over(words).map(word -> word.isEmpty() ? null : word.length());
        words.clear();

        assertThat(weft.run(lengths.workers(3))).containsExactly(1, null, 3);
    }

    @Test
    void anEmptyLoopGivesEmptyResults() {
        assertThat(weft.run(Loop.range(5, 2).sum(i -> 1))).isZero();
        assertThat(weft.run(Loop.range(0, 0).reduce(i -> i, Integer::sum))).isEmpty();
        assertThat(weft.run(Loop.over(List.of()).mapToDouble(item -> 1))).isEmpty();
    }

    @Test
    void reachesTheEndsOfTheInts() {
        assertThat(weft.run(Loop.range(Integer.MAX_VALUE - 2, Integer.MAX_VALUE)
                        .map(i -> i)
                        .workers(2)))
                .containsExactly(Integer.MAX_VALUE - 2, Integer.MAX_VALUE - 1);
        assertThatThrownBy(() -> Loop.range(Integer.MIN_VALUE, Integer.MAX_VALUE))
                .hasMessageContaining("at most");
    }

    @Test
    void reportsTheFirstFailureInOrderAndInterruptsLaterIterations() {
        CountDownLatch laterFailed = new CountDownLatch(1);
        IOException first = new IOException("first");
        Work<Integer> work = Loop.range(10, 13)
                .forEach(i -> {
                    if (i == 10) {
                        laterFailed.await();
                        throw first;
                    }
                    if (i == 11) {
                        laterFailed.countDown();
                        throw new IOException("second");
                    }
                    new CountDownLatch(1).await();
                })
                .partitioner(Partitioner.NAIVE);

        IterationException failure = catchThrowableOfType(IterationException.class, () -> weft.run(work));

        assertThat(failure.index()).isEqualTo(10);
        assertThat(failure).hasCauseReference(first);
    }

    @Test
    void anEndlessLaterIterationDoesNotKeepAnEarlierFailureFromItsThread() {
        Work<Double> work = Loop.range(0, 4000)
                .sum(i -> {
                    if (i == 900) {
                        throw new IllegalStateException();
                    }
                    Thread.sleep(i < 900 ? i / 899 : 1);
                    return i;
                })
                .workers(8);

        assertThat(catchThrowableOfType(IterationException.class, () -> weft.run(work))
                        .index())
                .isEqualTo(900);
    }

    @Test
    void eachWorkerHasItsOwnStateWhichIsClosed() {
        final class Counter implements AutoCloseable {
            int count;
            boolean closed;

            @Override
            public void close() {
                closed = true;
            }
        }
        List<Counter> made = new CopyOnWriteArrayList<>();

        weft.run(Loop.range(0, 100_000)
                .withState(() -> {
                    Counter counter = new Counter();
                    made.add(counter);
                    return counter;
                })
                .forEach(it -> it.state().count++)
                .workers(3));

        assertThat(made).hasSizeBetween(1, 3).allMatch(counter -> counter.closed);
        assertThat(made.stream().mapToInt(counter -> counter.count).sum()).isEqualTo(100_000);
    }

    @Test
    void aStateThatFailsToCloseFailsTheJob() {
        IOException full = new IOException("disk full");
        AutoCloseable state = () -> {
            throw full;
        };

        assertThatThrownBy(() -> weft.run(Loop.range(0, 3)
                        .withState(() -> state)
                        .forEach(it -> {})
                        .workers(1)))
                .hasCauseReference(full);
    }

    @Test
    void randomNumbersDependOnTheSeedAndTheIndexAlone() {
        LoopWork<double[]> draws =
                Loop.range(0, 500).withRandom().mapToDouble(it -> it.random().nextDouble());
        double[] first = weft.run(draws.seed(7).workers(1));

        assertThat(first)
                .doesNotHaveDuplicates()
                .isEqualTo(weft.run(draws.seed(7).workers(5)));
        assertThat(weft.run(draws.seed(8))).isNotEqualTo(first);
        assertThat(weft.run(draws)).isNotEqualTo(weft.run(draws));
    }

    @Test
    void loopsNestOnAnyNumberOfThreads() {
        try (Weft narrow =
                Weft.builder().threads(1).maxRunningJobs(1).maxQueuedJobs(0).build()) {
            for (Weft engine : List.of(narrow, weft)) {
                Work<Double> nested = Loop.range(0, 20)
                        .sum(i -> engine.run(Loop.range(0, 50).sum(j -> i * j).workers(3)))
                        .workers(4);
                assertThat(engine.run(nested)).isEqualTo(190.0 * 1225);
            }
        }
    }

    @Test
    void retriesEachIterationAsOftenAsItMay() {
        Map<Integer, Integer> attempts = new ConcurrentHashMap<>();
        LoopWork<Double> flaky = Loop.range(0, 40).sum(i -> {
            if (attempts.merge(i, 1, Integer::sum) <= i % 3) {
                throw new IOException();
            }
            return i;
        });

        assertThat(weft.run(flaky.retries(2, Duration.ofNanos(1000)))).isEqualTo(780);
        attempts.clear();
        assertThat(catchThrowableOfType(IterationException.class, () -> weft.run(flaky.retries(1, Duration.ZERO)))
                        .index())
                .isEqualTo(2);
        assertThat(attempts.get(2)).isEqualTo(2);
    }

    @Test
    void collectsFailuresAndKeepsTheGoodIterations() {
        Body.IntToDouble body = i -> i % 4 == 1 ? Integer.parseInt("x") : i;

        Collected<double[]> mapped =
                weft.run(Loop.range(0, 6).mapToDouble(body).collectingFailures().workers(3));

        assertThat(Arrays.toString(mapped.value())).isEqualTo("[0.0, NaN, 2.0, 3.0, 4.0, NaN]");
        assertThat(mapped.failures()).extracting(IterationException::index).containsExactly(1, 5);
        assertThat(weft.run(Loop.range(0, 6).sum(body).collectingFailures()).value())
                .isEqualTo(9);
        assertThat(weft.run(Loop.range(0, 6).forEach(body::apply).collectingFailures())
                        .value())
                .isEqualTo(4);
    }

    @Test
    void aFailingCombinerIsNeitherRetriedNorCollected() {
        IllegalStateException broken = new IllegalStateException();
        LoopWork<Optional<Integer>> work = Loop.range(0, 5000).reduce(i -> i, (a, b) -> {
            throw broken;
        });

        assertThatThrownBy(() -> weft.run(work.retries(3, Duration.ZERO).collectingFailures()))
                .hasCauseReference(broken);
    }

    @Test
    void splitsATaskThatHoldsAllTheSlowIterations() {
        Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        weft.run(Loop.range(0, 6000).forEach(i -> {
            if (i < 500 && helpers.size() < 2) {
                helpers.add(Thread.currentThread());
                Thread.sleep(20);
            }
        }));

        assertThat(helpers).hasSizeGreaterThan(1);
    }

    @Test
    void innerWorkTakesItsSeedFromItsPlaceInTheJob() {
        LoopWork<Double> inner =
                Loop.range(0, 3).withRandom().sum(it -> it.random().nextDouble());
        ScriptWork script = weft.script("x = sum(rand(rows=2, cols=2))")
                .outputs("x")
                .prepare()
                .work();
        Set<Integer> failed = ConcurrentHashMap.newKeySet();
        LoopWork<List<List<Double>>> outer = Loop.range(0, 12)
                .withRandom()
                .map(it -> {
                    double first = weft.run(inner);
                    if (failed.add(it.index())) {
                        throw new IOException("once");
                    }
                    return List.of(
                            it.random().nextDouble(),
                            first,
                            weft.run(inner),
                            weft.submit(inner).join(),
                            weft.run(script).get("x").asDouble(),
                            weft.run(Loop.range(0, 2).sum(j -> weft.run(inner))));
                })
                .retries(1, Duration.ZERO);

        List<List<Double>> retried = weft.run(outer.seed(7).workers(1));

        assertThat(retried).isEqualTo(weft.run(outer.seed(7).workers(3)));
        assertThat(retried.stream().flatMap(List::stream)).doesNotHaveDuplicates();
        assertThat(weft.run(outer.seed(8)).get(0)).doesNotContainAnyElementsOf(retried.get(0));
        assertThat(weft.run(outer).get(0))
                .doesNotContainAnyElementsOf(weft.run(outer).get(0));
        assertThat(weft.run(Loop.range(0, 2).map(i -> weft.run(inner.seed(1))).seed(7)))
                .containsOnly(weft.run(inner.seed(1)));
    }

    @Test
    void aRareInnerLoopAmongCheapIterationsHasTheSameSeedForEveryKindOfResult() {
        LoopWork<Double> inner =
                Loop.range(0, 1).withRandom().sum(it -> it.random().nextDouble());
        Body.IntToDouble body = i -> i == 1_999_993 ? weft.run(inner) : 0;
        RangeLoop range = Loop.range(0, 2_000_000);
        double[] effect = {0};
        double expected = weft.run(Loop.range(1_999_993, 1_999_994).sum(body).seed(7));

        weft.run(range.forEach(i -> {
                    if (i == 1_999_993) {
                        effect[0] = body.apply(i);
                    }
                })
                .seed(7));

        assertThat(effect[0]).isEqualTo(expected);
        assertThat(weft.run(range.sum(body).seed(7))).isEqualTo(expected);
        assertThat(weft.run(range.mapToDouble(body).seed(7))[1_999_993]).isEqualTo(expected);
        assertThat(weft.run(range.map(body::apply).seed(7)).get(1_999_993)).isEqualTo(expected);
        assertThat(weft.run(range.reduce(body::apply, Double::sum).seed(7))).hasValue(expected);
    }
}
