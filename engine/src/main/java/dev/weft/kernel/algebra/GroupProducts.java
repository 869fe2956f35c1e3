package dev.weft.kernel.algebra;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.GroupDots;
import dev.weft.kernel.product.GroupSums;
import dev.weft.kernel.product.PickedRows;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Products of one matrix with the vectors of several iterations. Each has the bits that {@link Products} gives it. */
public final class GroupProducts {
    private static final int DENSE_CELLS_PER_ENTRY = 4;

    private GroupProducts() {}

    /** Which operand is the matrix, 0 or 1, in a product that a group can share; else -1. */
    public static int matrixSide(ProductForm form, Value left, Value right) {
        if (!(left instanceof Matrix a && right instanceof Matrix b && form.fits(a, b))) {
            return -1;
        }
        int side = form.colsOf(b) == 1 ? 0 : 1;
        Matrix matrix = side == 0 ? a : b;
        boolean hasVector = side == 0 ? b instanceof DenseMatrix : a instanceof DenseMatrix && form.rowsOf(a) == 1;
        return hasVector && gains(matrix) && (!takesDots(form, side) || GroupDots.serves(matrix)) ? side : -1;
    }

    /** Putting vectors side by side and taking them apart again costs several cells' work for each row and column. */
    public static boolean gains(Matrix matrix) {
        long work = matrix.isSparse() ? DENSE_CELLS_PER_ENTRY * matrix.sparseEntries() : matrix.cells();
        return VectorSupport.servesProducts()
                && Math.min(matrix.rows(), matrix.cols()) > 1
                && Threshold.LOCKSTEP_DEPTH.isReachedBy(work / ((long) matrix.rows() + matrix.cols()));
    }

    /** Otherwise it is a weighted sum of the matrix's rows. */
    private static boolean takesDots(ProductForm form, int side) {
        return form == ProductForm.RIGHT_TRANSPOSED || (form == ProductForm.PLAIN && side == 0);
    }

    /** @param operands for each iteration; all have the same {@link #matrixSide} and the same matrix there */
    public static Value[] multiply(ProductForm form, Value[][] operands, Workspace workspace) {
        int side = matrixSide(form, operands[0][0], operands[0][1]);
        Matrix matrix = (Matrix) operands[0][side];
        DenseMatrix[] vectors = vectors(operands, 1 - side);
        @Nullable DenseMatrix[] lines;
        if (takesDots(form, side)) {
            GroupDots dots = new GroupDots(vectors);
            lines = dots.multiply(matrix, workspace);
            dots.release(workspace);
        } else {
            lines = weightedSums(matrix, vectors, workspace);
        }
        Value[] products = new Value[operands.length];
        for (int member = 0; member != products.length; member++) {
            Matrix left = (Matrix) operands[member][0];
            Matrix right = (Matrix) operands[member][1];
            DenseMatrix line = lines[member];
            products[member] = line == null
                    ? Products.multiply(form, left, right, workspace)
                    : new DenseMatrix(form.rowsOf(left), form.colsOf(right), line.array());
        }
        return products;
    }

    /** One operand of each iteration, made contiguous. */
    public static DenseMatrix[] vectors(Value[][] operands, int position) {
        DenseMatrix[] vectors = new DenseMatrix[operands.length];
        Arrays.setAll(
                vectors,
                member -> ((Matrix) operands[member][position]).toDense().contiguous());
        return vectors;
    }

    /** Null for a sum that has to be taken alone. */
    private static @Nullable DenseMatrix[] weightedSums(Matrix matrix, DenseMatrix[] weights, Workspace workspace) {
        @Nullable DenseMatrix[] lines = new DenseMatrix[weights.length];
        DenseMatrix[] others = new DenseMatrix[weights.length];
        int[] members = new int[weights.length];
        int count = 0;
        for (int member = 0; member != weights.length; member++) {
            lines[member] =
                    matrix instanceof DenseMatrix dense ? PickedRows.sum(weights[member], dense, workspace) : null;
            if (lines[member] == null) {
                members[count] = member;
                others[count++] = weights[member];
            }
        }
        if (Threshold.LOCKSTEP_MEMBERS.isReachedBy(count)) {
            DenseMatrix sums = workspace.takeMatrix(matrix.cols(), GroupSums.paddedWidth(count));
            sums.fill(0);
            GroupSums.add(matrix, Arrays.copyOf(others, count), sums, workspace);
            DenseMatrix[] columns = GroupSums.split(sums, count, workspace);
            for (int i = 0; i != count; i++) {
                lines[members[i]] = matrix.isSparse() ? Products.withoutNegativeZeros(columns[i]) : columns[i];
            }
        }
        for (int member = 0; member != lines.length; member++) {
            DenseMatrix line = lines[member];
            lines[member] = line != null && CellTests.areFinite(line) ? line : null;
        }
        return lines;
    }
}
