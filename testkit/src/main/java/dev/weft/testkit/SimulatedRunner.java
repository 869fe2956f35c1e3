package dev.weft.testkit;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;

/** Runs a task at once, and charges each iteration's cost to its worker's clock. */
record SimulatedRunner(SimulatedLoop loop, int worker, WorkClock clock, Cancellation cancellation)
        implements TaskRunner {

    @Override
    public Report run(Task task, Listener listener) {
        DoubleStream.Builder values = DoubleStream.builder();
        long grain = loop.grain();
        long next = task.from();
        Failure failure = null;
        try {
            do {
                iterate(next, values);
                next++;
            } while (next < task.until() && (next % grain != 0 || clock.isInThePast() || !listener.wantsPause()));
        } catch (RuntimeException | Error e) {
            failure = Failure.error(next, e);
        }
        double[] computed = values.build().toArray();
        Part results = new Tally.Results(
                worker, (int) task.from(), (int) next, computed, (next - task.from()) * loop.resultBytes());
        List<Part> parts =
                loop.sums() && failure == null ? List.of(results, subtrees(task.from(), computed)) : List.of(results);
        return new Report(task.from(), next, parts, failure);
    }

    private void iterate(long iteration, DoubleStream.Builder values) {
        clock.spend(loop.costNanos()[(int) iteration]);
        if (!clock.isInThePast() && cancellation.isCancelled()) {
            clock.stopAtPresent();
            throw new Cancellation.Cancelled();
        }
        LongToDoubleFunction body = loop.body();
        if (body != null) {
            values.add(body.applyAsDouble(iteration));
        }
    }

    private Part subtrees(long from, double[] values) {
        ReductionTree<Double> tree = new ReductionTree<>(Double::sum);
        int leafSize = (int) loop.grain();
        for (int start = 0; start < values.length; start += leafSize) {
            double leaf = 0;
            for (int i = start; i < Math.min(values.length, start + leafSize); i++) {
                leaf += values[i];
            }
            tree.addLeaf((from + start) / leafSize, leaf);
        }
        return new Tally.Subtrees(tree.drain());
    }

    @Override
    public void close() {}
}
