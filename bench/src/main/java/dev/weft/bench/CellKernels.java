package dev.weft.bench;

import dev.weft.data.DoubleValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.reorganisation.Transposes;
import org.openjdk.jmh.annotations.Benchmark;

/** Fused chains, aggregates and the transpose of a 2,000 x 32 matrix, which fits the second cache. */
public class CellKernels extends KernelBenchmark {
    private final Inputs inputs = new Inputs();
    private final Matrix x = inputs.dense(2000, 32);
    private final Value[] xAndOne = {x, new DoubleValue(1)};
    private final Value[] xAndRow = {x, inputs.dense(1, 32)};

    private final Operator one = Operator.input();
    private final Operator negated = Operator.of(UnaryOp.NEGATE, Operator.input());
    private final Operator power = Operator.of(UnaryOp.EXP, negated);
    private final Operator divisor = Operator.of(BinaryOp.ADD, one, power);
    private final ChainKernel logistic =
            ChainKernel.of(negated, power, divisor, Operator.of(BinaryOp.DIVIDE, one, divisor));
    private final Operator difference = Operator.of(BinaryOp.SUBTRACT, Operator.input(), Operator.input());
    private final Operator square = Operator.of(BinaryOp.MULTIPLY, difference, difference);
    private final ChainKernel distances =
            ChainKernel.of(difference, square, Operator.of(new Aggregation(Statistic.SUM, Axis.ROWS), square));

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
