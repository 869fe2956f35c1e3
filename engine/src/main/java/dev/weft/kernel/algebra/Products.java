package dev.weft.kernel.algebra;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.PartialProducts;
import dev.weft.kernel.product.PickedRows;
import dev.weft.kernel.product.ProductLoops;
import dev.weft.kernel.product.ProductMode;
import dev.weft.kernel.product.SparseDenseProduct;
import dev.weft.kernel.product.SparseProduct;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.runtime.ScriptError;

/**
 * Matrix products. The bits of a result depend on the form and on the operands' shapes, formats and values, never on
 * the thread count, the vector width, the compiler or where a view lies in its array. A zero factor contributes nothing,
 * even against NaN or infinity.
 */
public final class Products {
    private Products() {}

    /** Starts the Vector API ahead of the first product, for a thread that has nothing else to do. */
    public static void prepare() {
        if (VectorSupport.servesProducts()) {
            ProductLoops.prepare();
        }
    }

    /** The product, which shares no storage with an operand. Only two sparse or empty operands can give a sparse one. */
    public static Matrix multiply(ProductForm form, Matrix left, Matrix right, Workspace workspace) {
        checkInnerDimensions(form, left, right);
        Matrix product = multiplyStored(form, left, right, workspace);
        if (!ZeroFactors.mayHaveMet(left, right, product)
                || (CellTests.areFinite(left) && CellTests.areFinite(right))) {
            return product;
        }
        return ZeroFactors.multiply((a, b) -> multiplyStored(form, a, b, workspace), left, right, workspace);
    }

    /** Here a zero that is stored, or comes to be, makes NaN of a factor that is not finite. */
    private static Matrix multiplyStored(ProductForm form, Matrix left, Matrix right, Workspace workspace) {
        int rows = form.rowsOf(left);
        int cols = form.colsOf(right);
        if (left.cells() == 0 || right.cells() == 0) {
            return Matrix.zeros(rows, cols);
        }
        // Turning a sparse row, or a matrix to meet one, would cost more than its zeros do.
        if (form == ProductForm.RIGHT_TRANSPOSED && right instanceof SparseMatrix && right.rows() == 1) {
            return multiplyStored(form, left, right.toDense(), workspace);
        }
        if (form == ProductForm.RIGHT_TRANSPOSED
                && left instanceof SparseMatrix
                && left.rows() == 1
                && right.rows() > 1) {
            return multiplyStored(form, left.toDense(), right, workspace);
        }
        if (left instanceof SparseMatrix a) {
            if (right instanceof SparseMatrix b) {
                return form == ProductForm.RIGHT_TRANSPOSED
                        ? SparseProduct.multiplyByTransposed(a, b, workspace)
                        : SparseProduct.multiply(
                                form == ProductForm.LEFT_TRANSPOSED ? Transposes.ofSparse(a) : a, b, workspace);
            }
            return sparseTimesDense(
                    a,
                    form == ProductForm.LEFT_TRANSPOSED,
                    right.toDense(),
                    form == ProductForm.RIGHT_TRANSPOSED,
                    workspace);
        }
        if (right instanceof SparseMatrix b) {
            // A B is t(t(B) t(A)), in which whole rows of the dense operand are scaled and added, as vectors.
            DenseMatrix turned = sparseTimesDense(
                    b,
                    form != ProductForm.RIGHT_TRANSPOSED,
                    left.toDense(),
                    form != ProductForm.LEFT_TRANSPOSED,
                    workspace);
            DenseMatrix result = Transposes.ofDense(turned, workspace);
            recycleUnlessShared(turned, result, workspace);
            return result;
        }
        DenseMatrix a = left.toDense();
        DenseMatrix b = right.toDense();
        DenseMatrix picked = null;
        if (rows == 1 && form != ProductForm.RIGHT_TRANSPOSED) {
            picked = PickedRows.sum(a, b, workspace);
        } else if (cols == 1 && form == ProductForm.LEFT_TRANSPOSED) {
            picked = PickedRows.sum(b, a, workspace);
        }
        return picked != null ? new DenseMatrix(rows, cols, picked.array()) : DenseProduct.of(form, a, b, workspace);
    }

    /**
     * Adds {@code t(left) %*% right} to {@code sum}, in place. A zero factor may make NaN here, so a caller that
     * finds one in the sum must start again with {@link #multiply}.
     *
     * @param sum contiguous, of the product's shape, and sharing no storage with an operand
     */
    public static void addLeftTransposed(Matrix left, Matrix right, DenseMatrix sum, Workspace workspace) {
        checkInnerDimensions(ProductForm.LEFT_TRANSPOSED, left, right);
        if (sum.rows() != left.cols() || sum.cols() != right.cols() || !sum.isContiguous()) {
            throw new IllegalArgumentException("the sum must be contiguous and have the shape of the product");
        }
        if (left.cells() == 0 || right.cells() == 0) {
            return;
        }
        if (right instanceof SparseMatrix) {
            addTo(
                    sum,
                    multiply(ProductForm.LEFT_TRANSPOSED, left, right, workspace)
                            .toDense(),
                    workspace);
        } else if (left instanceof SparseMatrix sparse) {
            SparseDenseProduct.addLeftTransposed(sparse, right.toDense(), sum, workspace);
        } else {
            DenseProduct.run(
                    ProductForm.LEFT_TRANSPOSED, left.toDense(), right.toDense(), sum, ProductMode.ADD, workspace);
        }
    }

    private static void addTo(DenseMatrix sum, DenseMatrix product, Workspace workspace) {
        PartialProducts.addCells((int) sum.cells(), product.array(), product.offset(), sum.array(), sum.offset());
        workspace.recycle(product);
    }

    private static DenseMatrix sparseTimesDense(
            SparseMatrix a, boolean turnA, DenseMatrix right, boolean turnRight, Workspace workspace) {
        DenseMatrix b = turnRight ? Transposes.ofDense(right, workspace) : right;
        DenseMatrix result = workspace.takeMatrix(turnA ? a.cols() : a.rows(), b.cols());
        if (turnA) {
            Strided.of(result).clear();
            SparseDenseProduct.addLeftTransposed(a, b, result, workspace);
            withoutNegativeZeros(result);
        } else {
            SparseDenseProduct.multiply(a, b, result, workspace);
        }
        recycleUnlessShared(b, right, workspace);
        return result;
    }

    /**
     * Changes a contiguous sum of sparse rows in place. A sum that has underflowed to -0 stays so only where terms of
     * zero are skipped, which not every loop does.
     */
    public static DenseMatrix withoutNegativeZeros(DenseMatrix sum) {
        double[] cells = sum.array();
        for (int at = sum.offset(), end = at + (int) sum.cells(); at < end; at++) {
            cells[at] += 0.0;
        }
        return sum;
    }

    private static void recycleUnlessShared(DenseMatrix scratch, DenseMatrix live, Workspace workspace) {
        if (!scratch.sharesStorageWith(live)) {
            workspace.recycle(scratch);
        }
    }

    private static void checkInnerDimensions(ProductForm form, Matrix left, Matrix right) {
        if (!form.fits(left, right)) {
            throw new ScriptError(
                    "the inner dimensions of %*% differ: a " + shape(left, form == ProductForm.LEFT_TRANSPOSED)
                            + " matrix times a " + shape(right, form == ProductForm.RIGHT_TRANSPOSED) + " matrix",
                    "give the left side as many columns as the right has rows; t() transposes, and * multiplies cell by cell");
        }
    }

    private static String shape(Matrix matrix, boolean turned) {
        return turned ? matrix.cols() + " x " + matrix.rows() : matrix.rows() + " x " + matrix.cols();
    }
}
