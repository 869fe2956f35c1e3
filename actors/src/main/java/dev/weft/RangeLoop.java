package dev.weft;

import dev.weft.internal.loop.IndexRange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Loop} over indices, which it does not box. */
public final class RangeLoop {
    private final IndexRange indices;

    RangeLoop(IndexRange indices) {
        this.indices = indices;
    }

    /** See {@link Loop#withState}. */
    public <S extends @Nullable Object> Loop<Iteration<Integer, S>> withState(Body.Factory<? extends S> factory) {
        return boxed().withState(factory);
    }

    /** See {@link Loop#withRandom}. */
    public Loop<Iteration<Integer, @Nullable Void>> withRandom() {
        return boxed().withRandom();
    }

    private Loop<Integer> boxed() {
        return new Loop<>(indices, null, List.of(), worker -> index -> index);
    }

    /** See {@link Loop#forEach}. */
    public LoopWork<Integer> forEach(Body.IntAction body) {
        return new LoopWork<>(indices, null, List.of(body), new EffectsTerminal(worker -> body));
    }

    /** See {@link Loop#map}. */
    public <R extends @Nullable Object> LoopWork<List<R>> map(Body.IntMapper<R> body) {
        return new LoopWork<>(indices, null, List.of(body), new ListTerminal<>(worker -> body));
    }

    /** See {@link Loop#mapToDouble}. */
    public LoopWork<double[]> mapToDouble(Body.IntToDouble body) {
        return new LoopWork<>(indices, null, List.of(body), new ArrayTerminal(worker -> body));
    }

    /** See {@link Loop#sum}. */
    public LoopWork<Double> sum(Body.IntToDouble body) {
        return new LoopWork<>(indices, null, List.of(body), new SumTerminal(worker -> body));
    }

    /** See {@link Loop#reduce}. */
    public <R> LoopWork<Optional<R>> reduce(Body.IntMapper<@Nullable R> body, Body.Combiner<R> combiner) {
        return new LoopWork<>(indices, null, List.of(body, combiner), new ReduceTerminal<>(worker -> body, combiner));
    }
}
