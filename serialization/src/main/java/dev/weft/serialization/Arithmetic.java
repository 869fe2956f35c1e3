package dev.weft.serialization;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.List;
import java.util.SplittableRandom;

/** Samples what may differ between processors and JVMs: the mathematical functions, products, sums and printed numbers. */
public final class Arithmetic {
    private static final int SAMPLES = 512;

    /** Odd sizes reach the edges of the kernels' tiles as well as their middles. */
    private static final int ROWS = 19;

    private static final int COLS = 23;

    private long hash;

    private Arithmetic() {}

    public static long fingerprint() {
        Arithmetic sample = new Arithmetic();
        double[] numbers = new SplittableRandom(1)
                .doubles(SAMPLES)
                .map(x -> Math.scalb(x - 0.25, (int) (x * 4096) % 5))
                .toArray();
        for (double x : numbers) {
            for (UnaryOp op : List.of(
                    UnaryOp.EXP,
                    UnaryOp.LOG,
                    UnaryOp.SIN,
                    UnaryOp.COS,
                    UnaryOp.TAN,
                    UnaryOp.ASIN,
                    UnaryOp.ACOS,
                    UnaryOp.ATAN,
                    UnaryOp.SINH,
                    UnaryOp.COSH,
                    UnaryOp.TANH)) {
                sample.add(op.apply(x));
            }
            sample.add(BinaryOp.POWER.apply(Math.abs(x), x));
            // Libraries, such as those of the distributions, call these.
            sample.add(Math.exp(x));
            sample.add(Math.log(x));
        }
        sample.add(new DoubleValue(2e23).text().hashCode());
        try (ThreadBudget one = new ThreadBudget(1)) {
            Workspace workspace = new Workspace(one);
            Matrix product = Products.multiply(
                    ProductForm.PLAIN,
                    new DenseMatrix(ROWS, COLS, numbers),
                    new DenseMatrix(COLS, ROWS, numbers),
                    workspace);
            for (int cell = 0; cell < ROWS * ROWS; cell++) {
                sample.add(product.get(cell / ROWS, cell % ROWS));
            }
            sample.add(((Scalar) Aggregates.of(
                            new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.ALL), product, workspace))
                    .asDouble());
        }
        return sample.hash;
    }

    private void add(double value) {
        hash = new SplittableRandom(hash ^ Double.doubleToLongBits(value)).nextLong();
    }
}
