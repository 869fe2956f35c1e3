package dev.weft.bench;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.ProductForm;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Dense products, from square to thin. */
@SuppressWarnings("NullAway.Init") // JMH fills in the parameter and calls the set-up method first.
public class DenseProducts extends KernelBenchmark {
    /** The form, and the shapes of the operands as they are stored. */
    public enum Shape {
        SQUARE(ProductForm.PLAIN, 1000, 1000, 1000, 1000),
        SQUARE_LEFT_TRANSPOSED(ProductForm.LEFT_TRANSPOSED, 1000, 1000, 1000, 1000),
        LAYER(ProductForm.PLAIN, 250, 128, 128, 128),
        LAYER_GRADIENT(ProductForm.LEFT_TRANSPOSED, 250, 128, 250, 128),
        THIN(ProductForm.RIGHT_TRANSPOSED, 1000, 20, 16, 20),
        DEEP(ProductForm.LEFT_TRANSPOSED, 50_000, 16, 50_000, 20),
        SYMMETRIC(ProductForm.LEFT_TRANSPOSED, 19_000, 300, 19_000, 300),
        MATRIX_VECTOR(ProductForm.PLAIN, 640, 50, 50, 1),
        TRANSPOSED_MATRIX_VECTOR(ProductForm.LEFT_TRANSPOSED, 640, 50, 640, 1),
        TINY(ProductForm.PLAIN, 3, 3, 3, 3);

        private final ProductForm form;
        private final int leftRows;
        private final int leftCols;
        private final int rightRows;
        private final int rightCols;

        Shape(ProductForm form, int leftRows, int leftCols, int rightRows, int rightCols) {
            this.form = form;
            this.leftRows = leftRows;
            this.leftCols = leftCols;
            this.rightRows = rightRows;
            this.rightCols = rightCols;
        }

        /** Counts a multiplication and an addition for each term, with no saving for symmetry. */
        double flops() {
            return 2.0 * leftRows * leftCols * (form == ProductForm.RIGHT_TRANSPOSED ? rightRows : rightCols);
        }
    }

    @Param
    public Shape shape;

    private Matrix left;
    private Matrix right;

    @Setup
    public void makeOperands() {
        Inputs inputs = new Inputs();
        left = inputs.dense(shape.leftRows, shape.leftCols);
        right = shape == Shape.SYMMETRIC ? left : inputs.dense(shape.rightRows, shape.rightCols);
    }

    @Benchmark
    public Value multiply(Worker worker) {
        return worker.recycled(Products.multiply(shape.form, left, right, worker.workspace));
    }
}
