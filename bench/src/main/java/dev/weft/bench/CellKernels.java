package dev.weft.bench;

import dev.weft.data.DoubleValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.cellwise.FusedKernel;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.operator.CellChain.BinaryStep;
import dev.weft.kernel.operator.CellChain.Step;
import dev.weft.kernel.operator.CellChain.UnaryStep;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.reorganisation.Transposes;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Fused chains, aggregates and the transpose of a 2,000 x 32 matrix, which fits the second cache. */
public class CellKernels extends KernelBenchmark {
    private final Inputs inputs = new Inputs();
    private final Matrix x = inputs.dense(2000, 32);
    private final Value[] xAndOne = {x, new DoubleValue(1)};
    private final Value[] xAndRow = {x, inputs.dense(1, 32)};

    private final FusedKernel logistic = new FusedKernel(new CellChain(
            2,
            List.of(
                    new UnaryStep(UnaryOp.NEGATE, 0, null),
                    new UnaryStep(UnaryOp.EXP, 2, null),
                    new BinaryStep(BinaryOp.ADD, 1, 3, null),
                    new BinaryStep(BinaryOp.DIVIDE, 1, 4, null)),
            null));

    private final List<Step> squaredDifference =
            List.of(new BinaryStep(BinaryOp.SUBTRACT, 0, 1, null), new BinaryStep(BinaryOp.MULTIPLY, 2, 2, null));
    private final FusedKernel distances =
            new FusedKernel(new CellChain(2, squaredDifference, new Aggregation(Statistic.SUM, Axis.ROWS)));

    /** {@code 1 / (1 + exp(-X))}. */
    @Benchmark
    public Value logistic(Worker worker) {
        return worker.recycled(logistic.run(xAndOne, worker.workspace));
    }

    /** {@code rowSums((X - row)^2)}. */
    @Benchmark
    public Value distances(Worker worker) {
        return worker.recycled(distances.run(xAndRow, worker.workspace));
    }

    @Benchmark
    public Value sum(Worker worker) {
        return aggregate(Statistic.SUM, Axis.ALL, worker);
    }

    @Benchmark
    public Value colSums(Worker worker) {
        return aggregate(Statistic.SUM, Axis.COLS, worker);
    }

    @Benchmark
    public Value rowMins(Worker worker) {
        return aggregate(Statistic.MIN, Axis.ROWS, worker);
    }

    @Benchmark
    public Value transpose(Worker worker) {
        return worker.recycled(Transposes.of(x, worker.workspace));
    }

    private Value aggregate(Statistic statistic, Axis axis, Worker worker) {
        return worker.recycled(Aggregates.of(new Aggregation(statistic, axis), x, worker.workspace));
    }
}
