package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.Submatrices.block;
import static dev.weft.kernel.spectral.Submatrices.ends;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.ProductMode;
import dev.weft.kernel.reorganisation.Transposes;

/** A series of Householder reflections {@code I - factor v v'}, each of which leaves one more leading cell alone. */
final class Reflectors {
    /** Reflections that are applied as one. */
    private static final int PANEL = 64;

    /** A smaller sum of squares may have lost digits to underflow, and is nothing beside the matrix's largest cell. */
    private static final double LEAST_SQUARES = 0x1p-900;

    private final DenseMatrix vectors;
    private final double[] factors;
    private final Workspace workspace;

    /** Keeps the vectors in the rows of a matrix that is not tall, from the diagonal on. Cells before it must be zero. */
    Reflectors(DenseMatrix vectors, Workspace workspace) {
        this.vectors = vectors;
        this.factors = new double[vectors.rows()];
        this.workspace = workspace;
    }

    DenseMatrix vector(int index) {
        return ends(vectors, index, 1, vectors.cols() - index);
    }

    double factor(int index) {
        return factors[index];
    }

    /** Replaces the cells in {@link #vector} by the reflection that zeroes all but their first, and returns that one. */
    double make(int index) {
        DenseMatrix vector = vector(index);
        DenseMatrix tail = ends(vector, 0, 1, vector.cols() - 1);
        double head = vector.get(0, 0);
        double squares = tail.cols() == 0 ? 0 : Submatrices.dot(tail, tail, workspace);
        if (squares < LEAST_SQUARES) {
            vector.fill(0);
            return head;
        }
        double image = -Math.copySign(Math.sqrt(head * head + squares), head);
        factors[index] = (image - head) / image;
        Submatrices.scale(1 / (head - image), tail);
        vector.set(0, 0, 1);
        return image;
    }

    /** Makes all reflections from the matrix given at first, and returns R in the QR decomposition of its transpose. */
    DenseMatrix triangulate() {
        DenseMatrix triangle = DenseMatrix.allocate(factors.length, factors.length);
        triangulate(0, factors.length, triangle);
        return triangle;
    }

    private void triangulate(int first, int end, DenseMatrix triangle) {
        while (end - first > 1) {
            int count = Math.min(PANEL, (end - first) / 2);
            triangulate(first, first + count, triangle);
            DenseMatrix panel = panel(first, count);
            DenseMatrix inOrder = Transposes.ofDense(coupling(panel, first), workspace);
            reflect(ends(vectors, first + count, end - first - count, panel.cols()), panel, inOrder);
            first += count;
        }
        for (int i = 0; i < first; i++) {
            triangle.set(i, first, vectors.get(first, i));
            vectors.set(first, i, 0);
        }
        triangle.set(first, first, make(first));
    }

    /** Reflects the end of each row by all reflections, from the last to the first. */
    void carryBack(DenseMatrix rows) {
        if (vectors.cols() == 1) {
            return; // Nothing is reflected, and a product cannot add to a column of a wider matrix.
        }
        for (int end = factors.length; end > 0; end -= PANEL) {
            int first = Math.max(0, end - PANEL);
            DenseMatrix panel = panel(first, end - first);
            reflect(ends(rows, 0, rows.rows(), panel.cols()), panel, coupling(panel, first));
        }
    }

    private DenseMatrix panel(int first, int count) {
        return block(vectors, first, first, count, vectors.cols() - first);
    }

    /** The upper triangle T for which the product of a panel's reflections is {@code I + V' T V}. */
    private DenseMatrix coupling(DenseMatrix panel, int first) {
        int count = panel.rows();
        double[] dots = DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, panel, panel, workspace)
                .array();
        double[] cells = new double[count * count];
        for (int row = 0; row < count; row++) {
            cells[row * count + row] = -factors[first + row];
            for (int col = row + 1; col < count; col++) {
                cells[row * count + col] =
                        -factors[first + col] * dot(cells, row * count + row, dots, col * count + row, col - row);
            }
        }
        return new DenseMatrix(count, count, cells);
    }

    private static double dot(double[] x, int xAt, double[] y, int yAt, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += x[xAt + i] * y[yAt + i];
        }
        return sum;
    }

    /** Multiplies the rows by {@code I + V' T' V}. */
    private void reflect(DenseMatrix rows, DenseMatrix panel, DenseMatrix coupling) {
        DenseMatrix dots = DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, rows, panel, workspace);
        DenseMatrix weights = DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, coupling, dots, workspace);
        DenseProduct.run(ProductForm.LEFT_TRANSPOSED, weights, panel, rows, ProductMode.ADD, workspace);
        workspace.recycle(dots);
        workspace.recycle(weights);
    }
}
