package dev.weft;

import dev.weft.internal.loop.ArrayResult;
import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import dev.weft.internal.loop.Stretch;
import dev.weft.internal.loop.Terminal;
import org.jspecify.annotations.Nullable;

/** A map to unboxed doubles. */
record ArrayTerminal(PerWorker<Body.IntToDouble> bodies) implements Terminal<double[]> {
    @Override
    public Result<double[]> newResult(IndexRange indices) {
        return new ArrayResult<>(indices, double[]::new, array -> array);
    }

    @Override
    public Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception {
        Body.IntToDouble function = bodies.open(worker);
        return new ArrayResult.Filler<>(double[]::new, inPlace) {
            @Override
            protected void run(int until) throws Exception {
                Body.IntToDouble body = function;
                double[] values = target;
                int first = firstIndex;
                int index = next;
                // The compiler vectorises only a loop whose arrays all have the same subscript.
                if (first == 0) {
                    for (; index < until && !halted; next = ++index) {
                        values[index] = body.apply(index);
                    }
                }
                for (; index < until && !halted; next = ++index) {
                    values[index - first] = body.apply(index);
                }
            }

            @Override
            protected void skip() {
                target[next++ - firstIndex] = Double.NaN;
            }
        };
    }
}
