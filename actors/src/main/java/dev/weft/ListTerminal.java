package dev.weft;

import dev.weft.internal.loop.ArrayResult;
import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import dev.weft.internal.loop.Stretch;
import dev.weft.internal.loop.Terminal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map to objects. */
record ListTerminal<R extends @Nullable Object>(PerWorker<Body.IntMapper<R>> bodies) implements Terminal<List<R>> {
    @Override
    @SuppressWarnings("unchecked")
    public Result<List<R>> newResult(IndexRange indices) {
        return new ArrayResult<>(
                indices, Object[]::new, array -> Collections.unmodifiableList((List<R>) Arrays.asList(array)));
    }

    @Override
    public Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception {
        Body.IntMapper<R> function = bodies.open(worker);
        return new ArrayResult.Filler<>(Object[]::new, inPlace) {
            @Override
            protected void run(int until) throws Exception {
                Body.IntMapper<R> body = function;
                Object[] values = target;
                int first = firstIndex;
                int index = next;
                for (; index < until && !halted; next = ++index) {
                    values[index - first] = body.apply(index);
                }
            }
        };
    }
}
