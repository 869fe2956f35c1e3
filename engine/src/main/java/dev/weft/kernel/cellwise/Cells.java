package dev.weft.kernel.cellwise;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Frame;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.Scalars;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.StripProgram;
import dev.weft.kernel.strip.StripStep;
import dev.weft.kernel.strip.Strips;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Single cell-wise operations on any values. A result never shares storage with an operand. */
public final class Cells {

    private Cells() {}

    public static Value unary(UnaryOp op, Value operand, Workspace workspace) {
        if (operand instanceof DenseMatrix cell && cell.cells() == 1) {
            return DenseMatrix.ofCell(op.apply(cell.get(0, 0)));
        }
        if (operand instanceof Scalar scalar) {
            return Scalars.unary(op, scalar);
        }
        Shape shape = requireNonNull(shapeOf(operand, op.symbol()));
        return operand instanceof SparseMatrix sparse
                ? SparseCells.unary(op, sparse, workspace)
                : dense(op, shape, workspace, operand);
    }

    public static Value binary(BinaryOp op, Value left, Value right, Workspace workspace) {
        if (left instanceof Scalar a && right instanceof Scalar b) {
            return Scalars.binary(op, a, b);
        }
        if (op.isComparison() && left instanceof Frame a && right instanceof Frame b) {
            return compare(op, a, b);
        }
        Shape shape = shapeOf(op, left, right);
        if (!Threshold.STRIPS.isReachedBy(shape.cells()) && !Matrix.prefersSparse(shape.rows(), shape.cols(), 0)) {
            return oneByOne(op, left, right, shape);
        }
        return onMatrices(op, repeatable(left, shape), repeatable(right, shape), shape, workspace);
    }

    /** {@code ifelse}. */
    public static Value select(Value condition, Value whenTrue, Value whenFalse, Workspace workspace) {
        if (condition instanceof Scalar test && whenTrue instanceof Scalar a && whenFalse instanceof Scalar b) {
            return Scalars.select(test, a, b);
        }
        Shape shape = commonShape(condition, whenTrue, whenFalse);
        boolean anySparse = condition instanceof SparseMatrix
                || whenTrue instanceof SparseMatrix
                || whenFalse instanceof SparseMatrix;
        Matrix result = anySparse ? SparseCells.select(condition, whenTrue, whenFalse, shape) : null;
        return result != null ? result : dense(TernaryOp.IF_ELSE, shape, workspace, condition, whenTrue, whenFalse);
    }

    /** What an operand has for a cell of the result. */
    public static double cellOf(Value operand, int row, int col) {
        return operand instanceof Matrix matrix
                ? matrix.get(matrix.rows() == 1 ? 0 : row, matrix.cols() == 1 ? 0 : col)
                : StripStep.number(operand);
    }

    private static DenseMatrix oneByOne(BinaryOp op, Value left, Value right, Shape shape) {
        DenseMatrix result = DenseMatrix.allocate(shape.rows(), shape.cols());
        for (int r = 0; r < shape.rows(); r++) {
            for (int c = 0; c < shape.cols(); c++) {
                result.set(r, c, op.apply(cellOf(left, r, c), cellOf(right, r, c)));
            }
        }
        return result;
    }

    private static Matrix onMatrices(BinaryOp op, Value left, Value right, Shape shape, Workspace workspace) {
        Matrix result = null;
        if (left instanceof SparseMatrix || right instanceof SparseMatrix) {
            result = SparseCells.binary(op, left, right, workspace);
        } else if (left instanceof Matrix column && OuterComparison.applies(op, Shape.of(column), shape)) {
            result = OuterComparison.of(op, column, (Matrix) right);
        }
        return result != null ? result : dense(op, shape, workspace, left, right);
    }

    /** Only dense vectors are broadcast. */
    private static Value repeatable(Value operand, Shape result) {
        return operand instanceof SparseMatrix sparse && !result.is(Shape.of(sparse)) ? sparse.toDense() : operand;
    }

    private static DenseMatrix dense(Operation operation, Shape shape, Workspace workspace, Value... operands) {
        StripProgram program = Strips.of(workspace).singleSteps.programFor(operation, operands, shape);
        return Sweep.store(program, operands, workspace.takeMatrix(shape.rows(), shape.cols()), workspace);
    }

    private static Shape shapeOf(BinaryOp op, Value left, Value right) {
        Shape a = shapeOf(left, op.symbol());
        Shape b = shapeOf(right, op.symbol());
        if (a == null || b == null) {
            return requireNonNull(a == null ? b : a);
        }
        Shape shape = a.broadcast(b);
        if (shape == null) {
            throw mismatch(
                    op.symbol(),
                    a,
                    b,
                    b.broadcast(a) == null
                            ? "give the right side the shape of the left, or of one of its rows or columns"
                            : "only the right side is repeated: put the larger matrix on the left, or use as.scalar on a 1 x 1");
        }
        return shape;
    }

    private static Shape commonShape(Value... operands) {
        Shape common = null;
        for (Value operand : operands) {
            Shape shape = shapeOf(operand, "ifelse");
            if (common == null) {
                common = shape;
            } else if (shape != null && !shape.is(common)) {
                throw mismatch("ifelse", common, shape, "give all its matrices one shape; it does not repeat vectors");
            }
        }
        return requireNonNull(common);
    }

    /** Null for a number. */
    private static @Nullable Shape shapeOf(Value operand, String symbol) {
        if (operand instanceof Matrix matrix) {
            return Shape.of(matrix);
        }
        if (operand.type().isNumeric()) {
            return null;
        }
        throw operand instanceof StringValue
                ? new ScriptError(
                        "'" + symbol + "' cannot combine a string with a matrix",
                        "use toString for the text of a matrix, or as.double for the number in a string")
                : new ScriptError(
                        "'" + symbol + "' takes scalars and matrices, but got " + operand.describe(),
                        "convert it with as.matrix or as.scalar");
    }

    private static Frame compare(BinaryOp op, Frame left, Frame right) {
        if (!Shape.of(left).is(Shape.of(right))) {
            throw mismatch(op.symbol(), Shape.of(left), Shape.of(right), "compare frames of the same shape");
        }
        Frame result = new Frame(left.rows(), left.names(), Collections.nCopies(left.cols(), ValueType.BOOLEAN));
        for (int c = 0; c < left.cols(); c++) {
            for (int r = 0; r < left.rows(); r++) {
                result.set(r, c, compare(op, left.get(r, c), right.get(r, c)));
            }
        }
        return result;
    }

    /** A null equals a null, and is like NaN to all else. */
    private static Scalar compare(BinaryOp op, @Nullable Scalar left, @Nullable Scalar right) {
        if (left == null || right == null) {
            return BooleanValue.of(op.apply(0, left == null && right == null ? 0 : Double.NaN) != 0);
        }
        return Scalars.binary(op, left, right);
    }

    private static ScriptError mismatch(String symbol, Shape left, Shape right, String advice) {
        return new ScriptError("the dimensions do not match for '" + symbol + "': " + left + " and " + right, advice);
    }
}
