package dev.weft.kernel.algebra;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.math.ScaledProducts;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.reorganisation.Gathering;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.kernel.reorganisation.Triangle;
import dev.weft.kernel.spectral.SingularValues;
import dev.weft.kernel.spectral.SymmetricEigen;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;
import org.ejml.dense.row.decomposition.svd.SafeSvd_DDRM;
import org.ejml.dense.row.decomposition.svd.SvdImplicitQrDecompose_DDRM;

/** Decompositions, of small matrices by EJML. Factors fill in, so sparse inputs become dense. Callers check the shapes. */
public final class Factorisations {
    /** Relative to the largest cell, how far rounding may have moved a symmetric matrix from its transpose. */
    private static final double ASYMMETRY_TOLERANCE = 1e-10;

    /** Beyond two to this power, or its reciprocal, squares of cells could leave the range of doubles. */
    private static final int MOST_EXPONENT = 100;

    private Factorisations() {}

    static boolean isLarge(Matrix square) {
        return Threshold.BLOCK_ELIMINATION.isReachedBy(square.rows());
    }

    static Matrix identity(int side, Workspace workspace) {
        return Reshaping.spreadDiagonal(Fills.dense(side, 1, 1, workspace), workspace);
    }

    public static double determinant(Matrix square) {
        ScaledProducts product = new ScaledProducts(1);
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        lu.decompose(copyOf(square));
        if (!Conditioning.hasSafePivots(wrap(lu.getLU()), Conditioning.leastPivot(square))) {
            Equilibration system = new Equilibration(square.toDense());
            lu.decompose(copyOf(system.scaled));
            product.scale(0, system.exponentOfDeterminant());
        }
        for (int i = 0; i < square.rows(); i++) {
            double pivot = lu.getLU().unsafe_get(i, i);
            product.multiply(0, lu.getIndx()[i] == i ? pivot : -pivot);
        }
        // Adding zero drops the sign that a swap of rows gives it.
        return product.get(0) + 0.0;
    }

    /** The symmetric root of a symmetric matrix that has no negative eigenvalue. */
    public static Matrix squareRoot(Matrix square, Workspace workspace) {
        List<Value> parts = eigen(wrap(symmetricCopyOf(square, "sqrtMatrix")), workspace);
        Matrix values = (Matrix) parts.get(0);
        Matrix vectors = (Matrix) parts.get(1);
        int side = square.rows();
        if (values.get(0, 0) < -ASYMMETRY_TOLERANCE * values.get(side - 1, 0)) {
            throw new ScriptError(
                    "sqrtMatrix needs a positive semi-definite matrix, but an eigenvalue is " + values.get(0, 0),
                    "add a small number to the diagonal");
        }
        DenseMatrix roots = DenseMatrix.allocate(1, side);
        for (int i = 0; i < side; i++) {
            roots.set(0, i, Math.sqrt(Math.max(0, values.get(i, 0))));
        }
        Matrix scaled = (Matrix) Cells.binary(BinaryOp.MULTIPLY, vectors, roots, workspace);
        return Products.multiply(ProductForm.PLAIN, scaled, Transposes.of(vectors, workspace), workspace);
    }

    /** P, L and U with {@code P A = L U}. */
    public static List<Value> lu(Matrix square, Workspace workspace) {
        if (isLarge(square)) {
            return luInBlocks(square, workspace);
        }
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        lu.decompose(copyOf(square));
        refuseSingular(square, wrap(lu.getLU()), workspace);
        return List.of(wrap(lu.getRowPivot(null)), wrap(lu.getLower(null)), wrap(lu.getUpper(null)));
    }

    private static List<Value> luInBlocks(Matrix square, Workspace workspace) {
        DenseMatrix factors = wrap(copyOf(square));
        int side = factors.rows();
        int[] origins = new BlockElimination(factors, workspace).factorLu();
        if (origins == null) {
            throw LinearSystems.singular("lu");
        }
        refuseSingular(square, factors, workspace);
        DenseMatrix lower = new Triangle(Triangle.Side.LOWER, false)
                .cellsOf(factors, workspace)
                .toDense();
        for (int i = 0; i < side; i++) {
            lower.set(i, i, 1);
        }
        return List.of(
                Gathering.rows(identity(side, workspace), origins, side, workspace),
                lower,
                upperOf(factors, workspace));
    }

    private static Matrix upperOf(DenseMatrix factors, Workspace workspace) {
        return new Triangle(Triangle.Side.UPPER, true).cellsOf(factors, workspace);
    }

    private static void refuseSingular(Matrix square, DenseMatrix factors, Workspace workspace) {
        if (!Conditioning.hasSafePivots(factors, Conditioning.leastPivot(square))
                && !(Conditioning.hasSafePivots(factors, 0) && LinearSystems.isRegular(square, workspace))) {
            throw LinearSystems.singular("lu");
        }
    }

    /** The lower factor. */
    public static Matrix cholesky(Matrix square, Workspace workspace) {
        DMatrixRMaj factor = symmetricCopyOf(square, "cholesky");
        boolean isDefinite = isLarge(square)
                ? new BlockElimination(wrap(factor), workspace).factorCholesky()
                : new CholeskyDecompositionInner_DDRM(true).decompose(factor);
        if (!isDefinite) {
            throw new ScriptError(
                    "cholesky needs a positive definite matrix, and this one is not",
                    "add a small number to the diagonal");
        }
        if (!Conditioning.hasSafeRoots(wrap(factor), square) && !LinearSystems.isRegular(square, workspace)) {
            throw new ScriptError(
                    "cholesky needs a positive definite matrix, and this one is singular to working precision",
                    "add a small number to the diagonal");
        }
        return isLarge(square) ? Transposes.of(upperOf(wrap(factor), workspace), workspace) : wrap(factor);
    }

    /** The Householder vectors and R, both in the shape of the input. */
    public static List<Value> qr(Matrix a, Workspace workspace) {
        QRDecompositionHouseholderColumn_DDRM qr = new Householder(workspace);
        // It reports a column of zeros as a failure, but goes on and leaves the right factors.
        qr.decompose(copyOf(a));
        DenseMatrix vectors = DenseMatrix.allocate(a.rows(), a.cols());
        for (int c = 0; c < Math.min(a.rows(), a.cols()); c++) {
            double scale = qr.getGammas()[c];
            for (int r = c; r < a.rows(); r++) {
                vectors.set(r, c, r == c ? scale : scale * qr.getQR()[c][r]);
            }
        }
        return List.of(vectors, wrap(qr.getR(null, false)));
    }

    /** The ascending values as a column, and the unit vectors in columns. */
    public static List<Value> eigen(Matrix square, Workspace workspace) {
        DMatrixRMaj copy = symmetricCopyOf(square, "eigen");
        double scale = moderate(copy);
        SymmetricEigen eigen =
                repaysDivideAndConquer(square, 1) ? SymmetricEigen.of(wrap(copy), workspace) : eigenByQr(copy);
        workspace.recycle(copy.data);
        DenseMatrix values = eigen.values();
        for (int i = 0; i < values.rows(); i++) {
            values.set(i, 0, values.get(i, 0) * scale);
        }
        int[] order = Ordering.ascending(CellRun.of(values), workspace).positions;
        return List.of(
                Gathering.rows(values, order, order.length, workspace), asColumns(eigen.vectors(), order, workspace));
    }

    private static SymmetricEigen eigenByQr(DMatrixRMaj symmetric) {
        int side = symmetric.numRows;
        SymmetricQRAlgorithmDecomposition_DDRM eigen = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        if (!eigen.decompose(symmetric)) {
            throw notConverged("eigen");
        }
        DenseMatrix values = DenseMatrix.allocate(side, 1);
        DenseMatrix vectors = DenseMatrix.allocate(side, side);
        for (int i = 0; i < side; i++) {
            values.set(i, 0, eigen.getEigenvalue(i).real);
            System.arraycopy(requireNonNull(eigen.getEigenVector(i)).data, 0, vectors.array(), i * side, side);
        }
        return new SymmetricEigen(values, vectors);
    }

    /** U, S and V of the thin form, with S a descending diagonal matrix. */
    public static List<Value> svd(Matrix a, Workspace workspace) {
        DMatrixRMaj copy = copyOf(a);
        refuseNonFinite(copy, "svd");
        double scale = moderate(copy);
        if (!repaysDivideAndConquer(a, 2)) {
            return svdByQr(copy, scale);
        }
        SingularValues svd = SingularValues.of(wrap(copy), workspace);
        workspace.recycle(copy.data);
        DenseMatrix values = svd.values();
        Matrix negated = (Matrix) Cells.unary(UnaryOp.NEGATE, values, workspace);
        int[] order = Ordering.ascending(CellRun.of(negated), workspace).positions;
        DenseMatrix s = DenseMatrix.allocate(order.length, order.length);
        for (int i = 0; i < order.length; i++) {
            s.set(i, i, values.get(order[i], 0) * scale);
        }
        return List.of(asColumns(svd.left(), order, workspace), s, asColumns(svd.right(), order, workspace));
    }

    private static List<Value> svdByQr(DMatrixRMaj a, double scale) {
        SafeSvd_DDRM svd = new SafeSvd_DDRM(new SvdImplicitQrDecompose_DDRM(true, true, true, false));
        if (!svd.decompose(a)) {
            throw notConverged("svd");
        }
        DMatrixRMaj u = svd.getU(null, false);
        DMatrixRMaj s = svd.getW(null);
        DMatrixRMaj v = svd.getV(null, false);
        SingularOps_DDRM.descendingOrder(u, false, s, v, false);
        CommonOps_DDRM.scale(scale, s);
        return List.of(wrap(u), wrap(s), wrap(v));
    }

    /** @param bases how many sets of vectors it takes */
    private static boolean repaysDivideAndConquer(Matrix a, int bases) {
        return Threshold.DIVIDE_AND_CONQUER.isReachedBy(a.cells() * Math.min(a.rows(), a.cols()) * bases);
    }

    /** Uses up the rows. */
    private static Matrix asColumns(DenseMatrix rows, int[] order, Workspace workspace) {
        Matrix ordered = Gathering.rows(rows, order, order.length, workspace);
        workspace.recycle(rows);
        return Transposes.of(ordered, workspace);
    }

    /** Divides a matrix of huge or tiny cells by a power of two, and returns that. */
    private static double moderate(DMatrixRMaj matrix) {
        int exponent = Math.max(Math.getExponent(CommonOps_DDRM.elementMaxAbs(matrix)), Double.MIN_EXPONENT);
        if (Math.abs(exponent) <= MOST_EXPONENT) {
            return 1;
        }
        double scale = Math.scalb(1.0, exponent);
        CommonOps_DDRM.divide(matrix, scale);
        return scale;
    }

    private static ScriptError notConverged(String function) {
        return new ScriptError(function + " did not converge", "scale the matrix so that its cells are of like size");
    }

    private static DMatrixRMaj symmetricCopyOf(Matrix square, String function) {
        DMatrixRMaj copy = copyOf(square);
        refuseNonFinite(copy, function);
        int cell = findAsymmetry(copy, ASYMMETRY_TOLERANCE * CommonOps_DDRM.elementMaxAbs(copy));
        if (cell >= 0) {
            throw new ScriptError(
                    function + " needs a symmetric matrix, but cell [" + (cell / copy.numCols + 1) + ", "
                            + (cell % copy.numCols + 1) + "] differs from its mirror image",
                    "if that is only rounding, pass (A + t(A)) / 2");
        }
        return copy;
    }

    /** The place in row order of a cell that is too far from its mirror image, or -1. */
    static int findAsymmetry(DMatrixRMaj square, double tolerance) {
        for (int r = 0; r < square.numRows; r++) {
            for (int c = 0; c < r; c++) {
                if (!(Math.abs(square.unsafe_get(r, c) - square.unsafe_get(c, r)) <= tolerance)) {
                    return square.getIndex(r, c);
                }
            }
        }
        return -1;
    }

    private static void refuseNonFinite(DMatrixRMaj matrix, String function) {
        for (double cell : matrix.data) {
            if (!Double.isFinite(cell)) {
                throw new ScriptError(function + " needs finite cells, but one is " + cell, "remove it with replace");
            }
        }
    }

    static DMatrixRMaj copyOf(Matrix matrix) {
        return DMatrixRMaj.wrap(matrix.rows(), matrix.cols(), matrix.toArray());
    }

    static DenseMatrix wrap(DMatrixRMaj matrix) {
        return new DenseMatrix(matrix.numRows, matrix.numCols, matrix.data);
    }
}
