package dev.weft;

import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a parallel loop over items. Each way to end the description gives {@link Work} for an engine to run.
 *
 * <pre>{@code
 * List<Price> prices = weft.run(Loop.over(orders).map(pricer::price));
 * }</pre>
 *
 * <p>Results are in iteration order, and the failure that is reported is the first in that order. Weft cannot see what a
 * Java body touches: as with any parallel code, iterations must not depend on one another.
 *
 * @param <T> what the body gets
 */
public final class Loop<T extends @Nullable Object> {
    private final IndexRange indices;
    private final @Nullable List<?> list;
    private final List<Object> factories;
    private final PerWorker<Body.IntMapper<T>> items;

    Loop(IndexRange indices, @Nullable List<?> list, List<Object> factories, PerWorker<Body.IntMapper<T>> items) {
        this.indices = indices;
        this.list = list;
        this.factories = factories;
        this.items = items;
    }

    /** A loop over the indices from {@code from} up to, but not including, {@code until}; over none if that is not greater. */
    public static RangeLoop range(int from, int until) {
        return new RangeLoop(IndexRange.of(from, until));
    }

    /** A loop over the items that the list has now. */
    public static <T extends @Nullable Object> Loop<T> over(List<? extends T> list) {
        List<T> copy = new ArrayList<>(list);
        return new Loop<>(IndexRange.of(0, copy.size()), copy, List.of(), worker -> copy::get);
    }

    /**
     * Gives each worker a value of its own, such as a buffer or a parser, which one thread uses at a time. One that is
     * {@link AutoCloseable} is closed before the job ends.
     */
    public <S extends @Nullable Object> Loop<Iteration<T, S>> withState(Body.Factory<? extends S> factory) {
        return withState(factory, functions(factory));
    }

    private <S extends @Nullable Object> Loop<Iteration<T, S>> withState(
            Body.Factory<? extends S> factory, List<Object> hostsFactories) {
        PerWorker<Body.IntMapper<T>> source = items;
        return new Loop<>(indices, list, hostsFactories, worker -> {
            Body.IntMapper<T> item = source.open(worker);
            S state = worker.own(factory.create());
            long key = worker.seed();
            return index -> new Iteration<>(index, item.apply(index), state, key);
        });
    }

    /** Gives each iteration a {@linkplain Iteration#random generator} of its own, as {@link #withState} does too. */
    @SuppressWarnings("NullAway") // It misreads the wildcard in the factory's type.
    public Loop<Iteration<T, @Nullable Void>> withRandom() {
        return withState(() -> null, factories);
    }

    /** Runs the body for its effects, which the caller sees once the job has ended. The result is the number of iterations. */
    public LoopWork<Integer> forEach(Body.Action<? super T> body) {
        PerWorker<Body.IntMapper<T>> source = items;
        return new LoopWork<>(indices, list, functions(body), new EffectsTerminal(worker -> {
            Body.IntMapper<T> item = source.open(worker);
            return index -> body.run(item.apply(index));
        }));
    }

    /** Gives an unmodifiable list of the body's values, which may be null. */
    public <R extends @Nullable Object> LoopWork<List<R>> map(Body.Mapper<? super T, ? extends R> body) {
        return new LoopWork<>(indices, list, functions(body), new ListTerminal<>(mapped(items, body)));
    }

    /** Gives the body's numbers, without boxing them. */
    public LoopWork<double[]> mapToDouble(Body.ToDouble<? super T> body) {
        return new LoopWork<>(indices, list, functions(body), new ArrayTerminal(numbers(items, body)));
    }

    /** Adds the body's numbers along a tree that their count alone fixes, so the sum always has the same bits. */
    public LoopWork<Double> sum(Body.ToDouble<? super T> body) {
        return new LoopWork<>(indices, list, functions(body), new SumTerminal(numbers(items, body)));
    }

    /** Combines the body's values, in order, on the same tree as {@link #sum}. Nulls are left out; with no value, it is empty. */
    public <R> LoopWork<Optional<R>> reduce(
            Body.Mapper<? super T, ? extends @Nullable R> body, Body.Combiner<R> combiner) {
        return new LoopWork<>(
                indices, list, functions(body, combiner), new ReduceTerminal<>(mapped(items, body), combiner));
    }

    private List<Object> functions(Object... first) {
        return Stream.concat(Stream.of(first), factories.stream()).toList();
    }

    private static <T extends @Nullable Object, R extends @Nullable Object> PerWorker<Body.IntMapper<R>> mapped(
            PerWorker<Body.IntMapper<T>> source, Body.Mapper<? super T, ? extends R> body) {
        return worker -> {
            Body.IntMapper<T> item = source.open(worker);
            return index -> body.apply(item.apply(index));
        };
    }

    private static <T extends @Nullable Object> PerWorker<Body.IntToDouble> numbers(
            PerWorker<Body.IntMapper<T>> source, Body.ToDouble<? super T> body) {
        return worker -> {
            Body.IntMapper<T> item = source.open(worker);
            return index -> body.apply(item.apply(index));
        };
    }
}
