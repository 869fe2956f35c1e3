package dev.weft.bench;

import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.ProductForm;
import org.openjdk.jmh.annotations.Benchmark;

/** Products of a 100,000 x 20,000 matrix with 20 entries in each row. */
public class SparseProducts extends KernelBenchmark {
    private final Inputs inputs = new Inputs();
    private final Matrix documents = inputs.sparse(100_000, 20_000, 20);
    private final Matrix weights = inputs.dense(20_000, 1);
    private final Matrix residuals = inputs.dense(100_000, 1);
    private final Matrix embedding = inputs.dense(20_000, 32);
    private final Matrix synonyms = inputs.sparse(20_000, 20_000, 2);

    @Benchmark
    public Value timesVector(Worker worker) {
        return multiply(ProductForm.PLAIN, weights, worker);
    }

    @Benchmark
    public Value transposedTimesVector(Worker worker) {
        return multiply(ProductForm.LEFT_TRANSPOSED, residuals, worker);
    }

    @Benchmark
    public Value timesDense(Worker worker) {
        return multiply(ProductForm.PLAIN, embedding, worker);
    }

    @Benchmark
    public Value timesSparse(Worker worker) {
        return multiply(ProductForm.PLAIN, synonyms, worker);
    }

    private Value multiply(ProductForm form, Matrix right, Worker worker) {
        return worker.recycled(Products.multiply(form, documents, right, worker.workspace));
    }
}
