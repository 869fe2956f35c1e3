package dev.weft.kernel.cellwise;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cell-wise operations that keep a sparse operand sparse. Those with several operands give null where the result would be dense. Zeros in a
 * result lose their sign.
 */
final class SparseCells {
    /** The result for a cell, given what two sparse matrices hold there. */
    private interface CellRule {
        double apply(int row, int col, double first, double second);
    }

    private SparseCells() {}

    /** Runs the dense kernel over the entries alone, whether or not zeros stay zero. */
    static Matrix unary(UnaryOp op, SparseMatrix operand, Workspace workspace) {
        if (op == UnaryOp.IS_NAN && !Matching.containsCell(operand, Double.NaN, workspace)) {
            return SparseMatrix.empty(operand.rows(), operand.cols()).inBestFormat();
        }
        DenseMatrix results = (DenseMatrix) Cells.unary(op, operand.storedCells(), workspace);
        if (op.keepsZeros()) {
            return operand.withStoredCells(results.array()).inBestFormat();
        }
        DenseMatrix dense = spread(operand, results, op.apply(0), workspace);
        workspace.recycle(results);
        return dense;
    }

    /** The results for the entries of a matrix in their places, and one number in all other cells. */
    static DenseMatrix spread(SparseMatrix operand, DenseMatrix results, double elsewhere, Workspace workspace) {
        SparseMatrix packed = operand.packed();
        DenseMatrix dense = workspace.takeMatrix(operand.rows(), operand.cols());
        int cols = operand.cols();
        Stretches.forEach(operand.rows(), cols, workspace, (from, until) -> {
            Arrays.fill(dense.array(), from * cols, until * cols, elsewhere);
            for (int r = from; r < until; r++) {
                for (int entry = packed.start(r), first = packed.start(0); entry < packed.end(r); entry++) {
                    dense.set(r, packed.columns()[entry], results.get(entry - first, 0));
                }
            }
        });
        return dense;
    }

    /** A sparse operand has the result's shape. */
    static @Nullable Matrix binary(BinaryOp op, Value left, Value right, Workspace workspace) {
        if (left instanceof SparseMatrix a && right instanceof SparseMatrix b) {
            return op.keepsZeros() ? overEntries(a, b, (row, col, x, y) -> op.apply(x, y)) : null;
        }
        boolean sparseLeft = left instanceof SparseMatrix;
        SparseMatrix sparse = (SparseMatrix) (sparseLeft ? left : right);
        Value other = sparseLeft ? right : left;
        CellRule rule = sparseLeft
                ? (row, col, cell, none) -> op.apply(cell, Cells.cellOf(other, row, col))
                : (row, col, cell, none) -> op.apply(Cells.cellOf(other, row, col), cell);
        if (!(other instanceof DenseMatrix dense)) {
            if (rule.apply(0, 0, 0, 0) != 0) {
                return null;
            }
            return onStoredCells(op, sparse, other, sparseLeft, workspace);
        }
        if (op.isSumOrDifference() && dense.cells() == sparse.cells()) {
            return null;
        }
        // Some cells of the other operand make more than zero of a zero, as NaN does in a product.
        Value zero = new DoubleValue(0);
        Operator withZero = Operator.of(op, Operator.input(), Operator.input());
        Operator fills = Operator.of(BinaryOp.NOT_EQUAL, withZero, withZero.operands.get(sparseLeft ? 0 : 1));
        Value[] inputs = {sparseLeft ? zero : dense, sparseLeft ? dense : zero};
        Aggregation sum = new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.ALL);
        boolean keepsZeros =
                op == BinaryOp.MULTIPLY && Double.isFinite(((Scalar) Aggregates.of(sum, dense, workspace)).asDouble());
        long filling = keepsZeros
                ? 0
                : ((Scalar) ChainKernel.of(withZero, fills, Operator.of(sum, fills))
                                .run(inputs, workspace))
                        .asLong();
        if (filling == 0) {
            DenseMatrix gathered = atEntries(dense, sparse, workspace);
            Matrix result = onStoredCells(op, sparse, gathered, sparseLeft, workspace);
            workspace.recycle(gathered);
            return result;
        }
        long filled = filling * (sparse.cells() / dense.cells());
        if (filled > Matrix.MAX_STORED || !Matrix.prefersSparse(sparse.rows(), sparse.cols(), filled)) {
            return null;
        }
        Matrix marks = (Matrix) ChainKernel.of(withZero, fills).run(inputs, workspace);
        return overEntries(sparse, repeat(marks.toSparse(), Shape.of(sparse), filled), rule);
    }

    /** @param other a number, or a column with a cell for each entry */
    private static Matrix onStoredCells(
            BinaryOp op, SparseMatrix sparse, Value other, boolean sparseLeft, Workspace workspace) {
        Value stored = sparse.storedCells();
        Value results = Cells.binary(op, sparseLeft ? stored : other, sparseLeft ? other : stored, workspace);
        return sparse.withStoredCells(((DenseMatrix) results).array()).inBestFormat();
    }

    /** A column of what a matrix, or a vector that is repeated, has at each entry of a sparse one. */
    private static DenseMatrix atEntries(DenseMatrix dense, SparseMatrix sparse, Workspace workspace) {
        double[] cells = dense.array();
        int[] columns = sparse.columns();
        int rowStep = dense.rows() == 1 ? 0 : dense.stride();
        int colStep = dense.cols() == 1 ? 0 : 1;
        double[] gathered = workspace.take(sparse.entries());
        for (int r = 0, next = 0; r < sparse.rows(); r++) {
            int at = dense.offset() + r * rowStep;
            for (int entry = sparse.start(r), end = sparse.end(r); entry != end; entry++) {
                gathered[next++] = cells[at + colStep * columns[entry]];
            }
        }
        return DenseMatrix.column(gathered);
    }

    static @Nullable Matrix select(Value condition, Value whenTrue, Value whenFalse, Shape shape) {
        if (condition instanceof Scalar test) {
            Value chosen = test.asBoolean() ? whenTrue : whenFalse;
            return chosen instanceof SparseMatrix sparse
                    ? sparse.copy()
                    : isZero(chosen) ? Matrix.zeros(shape.rows(), shape.cols()) : null;
        }
        if (condition instanceof SparseMatrix mask && (whenFalse instanceof SparseMatrix || isZero(whenFalse))) {
            return overEntries(
                    mask,
                    whenFalse instanceof SparseMatrix sparse ? sparse : null,
                    (row, col, test, otherwise) -> test != 0 ? Cells.cellOf(whenTrue, row, col) : otherwise);
        }
        return null;
    }

    private static boolean isZero(Value value) {
        return value instanceof Scalar scalar && scalar.asDouble() == 0;
    }

    /** Marks the cells that the entries of a matrix reach when it is broadcast. */
    private static SparseMatrix repeat(SparseMatrix marks, Shape shape, long entries) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(shape.rows(), shape.cols(), entries);
        int copies = shape.cols() / marks.cols();
        for (int r = 0; r < shape.rows(); r++) {
            int source = marks.rows() == 1 ? 0 : r;
            for (int entry = marks.start(source); entry < marks.end(source); entry++) {
                for (int copy = 0; copy < copies; copy++) {
                    builder.add(r, marks.columns()[entry] + copy, 1);
                }
            }
        }
        return builder.build();
    }

    /** Applies a rule wherever either matrix has an entry. */
    private static Matrix overEntries(SparseMatrix first, @Nullable SparseMatrix second, CellRule rule) {
        long most = (long) first.entries() + (second == null ? 0 : second.entries());
        SparseMatrix.Builder builder = new SparseMatrix.Builder(first.rows(), first.cols(), most);
        SparseMatrix other = second == null ? first : second;
        for (int r = 0; r < first.rows(); r++) {
            int i = first.start(r);
            int iEnd = first.end(r);
            int jEnd = other.end(r);
            int j = second == null ? jEnd : other.start(r);
            while (i < iEnd || j < jEnd) {
                int iCol = i < iEnd ? first.columns()[i] : Integer.MAX_VALUE;
                int jCol = j < jEnd ? other.columns()[j] : Integer.MAX_VALUE;
                int col = Math.min(iCol, jCol);
                double cell = rule.apply(
                        r, col, iCol == col ? first.values()[i++] : 0, jCol == col ? other.values()[j++] : 0);
                if (cell != 0) {
                    builder.add(r, col, cell);
                }
            }
        }
        return builder.build().inBestFormat();
    }
}
