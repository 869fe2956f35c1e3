package dev.weft.kernel;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.Value;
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
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;
import org.ejml.dense.row.linsol.qr.LinearSolverQrHouseCol_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;
import org.jspecify.annotations.Nullable;

/** Solvers and decompositions, from EJML. Factors fill in, so sparse inputs become dense. Callers check the shapes. */
public final class Factorisations {
    /** Relative to the largest cell, how far rounding may have moved a symmetric matrix from its transpose. */
    private static final double ASYMMETRY_TOLERANCE = 1e-10;

    /** From here on, elimination in blocks is quicker even though it does twice the work. */
    private static final int MOST_CHOLESKY_SIDE = 400;

    /** Relative to its diagonal cell. A smaller pivot may be a zero that the square roots have blurred. */
    private static final double LEAST_SAFE_PIVOT = 1e-10;

    private Factorisations() {}

    /** The solution of {@code a x = b}; for a tall {@code a}, the one of least squares. */
    public static Matrix solve(Matrix a, Matrix b, Workspace workspace) {
        if (a.rows() == a.cols()
                && isLarge(a)
                && (a.rows() >= MOST_CHOLESKY_SIDE || findAsymmetry(copyOf(a), 0) >= 0)) {
            return solveInBlocks(a, b, "solve", workspace);
        }
        DMatrixRMaj x = new DMatrixRMaj(a.cols(), b.cols());
        if (a.rows() == a.cols()) {
            solverFor(a, "solve").solve(copyOf(b), x);
        } else {
            LinearSolverQrHouseCol_DDRM solver = new LinearSolverQrHouseCol_DDRM(new Householder(workspace)) {};
            if (!solver.setA(copyOf(a))) {
                throw singular("solve");
            }
            solver.solve(copyOf(b), x);
        }
        return wrap(x);
    }

    public static Matrix invert(Matrix square, Workspace workspace) {
        if (isLarge(square)) {
            return solveInBlocks(square, identity(square.rows(), workspace), "inv", workspace);
        }
        DMatrixRMaj inverse = new DMatrixRMaj(square.rows(), square.rows());
        solverFor(square, "inv").invert(inverse);
        return wrap(inverse);
    }

    private static boolean isLarge(Matrix square) {
        return Threshold.BLOCK_ELIMINATION.isReachedBy(square.rows());
    }

    private static Matrix identity(int side, Workspace workspace) {
        return Reshaping.spreadDiagonal(Fills.dense(side, 1, 1, workspace), workspace);
    }

    private static Matrix solveInBlocks(Matrix square, Matrix b, String function, Workspace workspace) {
        int side = square.rows();
        DenseMatrix both =
                workspace.takeMatrix(side, side + b.cols()).assign(0, 0, square).assign(0, side, b);
        BlockElimination elimination = new BlockElimination(both, workspace);
        if (elimination.factorLu() == null) {
            throw singular(function);
        }
        return elimination.substituteBack();
    }

    private static LinearSolverDense<DMatrixRMaj> solverFor(Matrix square, String function) {
        LinearSolverDense<DMatrixRMaj> halfTheWork =
                Threshold.CHOLESKY_SOLVER.isReachedBy(square.rows()) ? choleskySolver(square) : null;
        if (halfTheWork != null) {
            return halfTheWork;
        }
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(lu);
        solver.setA(copyOf(square));
        refuseZeroPivot(lu, function);
        return solver;
    }

    /** Null unless the matrix is symmetric and safely positive definite, as normal equations usually are. */
    private static @Nullable LinearSolverDense<DMatrixRMaj> choleskySolver(Matrix square) {
        DMatrixRMaj factor = copyOf(square);
        LinearSolverChol_DDRM solver = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM(true));
        if (findAsymmetry(factor, 0) >= 0 || !solver.setA(factor)) {
            return null;
        }
        for (int i = 0; i < factor.numRows; i++) {
            double root = factor.unsafe_get(i, i);
            if (!(root * root > LEAST_SAFE_PIVOT * square.get(i, i))) {
                return null;
            }
        }
        return solver;
    }

    public static double determinant(Matrix square) {
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        lu.decompose(copyOf(square));
        // Adding zero drops the sign that a swap of rows gives it.
        return lu.computeDeterminant().real + 0.0;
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
            return luInBlocks(wrap(copyOf(square)), workspace);
        }
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        lu.decompose(copyOf(square));
        refuseZeroPivot(lu, "lu");
        return List.of(wrap(lu.getRowPivot(null)), wrap(lu.getLower(null)), wrap(lu.getUpper(null)));
    }

    private static List<Value> luInBlocks(DenseMatrix factors, Workspace workspace) {
        int side = factors.rows();
        int[] origins = new BlockElimination(factors, workspace).factorLu();
        if (origins == null) {
            throw singular("lu");
        }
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

    private static void refuseZeroPivot(LUDecompositionAlt_DDRM lu, String function) {
        DMatrixRMaj factors = lu.getLU();
        for (int i = 0; i < factors.numRows; i++) {
            if (factors.unsafe_get(i, i) == 0) {
                throw singular(function);
            }
        }
    }

    private static ScriptError singular(String function) {
        return new ScriptError(
                function + " met a singular matrix: a pivot is zero",
                "drop columns that repeat others, or add a small number to the diagonal");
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
        int side = square.rows();
        SymmetricQRAlgorithmDecomposition_DDRM eigen = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        if (!eigen.decompose(symmetricCopyOf(square, "eigen"))) {
            throw notConverged("eigen");
        }
        DenseMatrix values = DenseMatrix.allocate(side, 1);
        for (int i = 0; i < side; i++) {
            values.set(i, 0, eigen.getEigenvalue(i).real);
        }
        int[] order = Ordering.ascending(CellRun.of(values), workspace).positions;
        DenseMatrix vectors = workspace.takeMatrix(side, side);
        for (int c = 0; c < side; c++) {
            vectors.assign(0, c, wrap(requireNonNull(eigen.getEigenVector(order[c]))));
        }
        return List.of(Gathering.rows(values, order, side, workspace), vectors);
    }

    /** U, S and V of the thin form, with S a descending diagonal matrix. */
    public static List<Value> svd(Matrix a) {
        SafeSvd_DDRM svd = new SafeSvd_DDRM(new SvdImplicitQrDecompose_DDRM(true, true, true, false));
        DMatrixRMaj copy = copyOf(a);
        refuseNonFinite(copy, "svd");
        if (!svd.decompose(copy)) {
            throw notConverged("svd");
        }
        DMatrixRMaj u = svd.getU(null, false);
        DMatrixRMaj s = svd.getW(null);
        DMatrixRMaj v = svd.getV(null, false);
        SingularOps_DDRM.descendingOrder(u, false, s, v, false);
        return List.of(wrap(u), wrap(s), wrap(v));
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
    private static int findAsymmetry(DMatrixRMaj square, double tolerance) {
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

    private static DMatrixRMaj copyOf(Matrix matrix) {
        DenseMatrix copy = matrix instanceof DenseMatrix dense ? dense.copy() : matrix.toDense();
        return DMatrixRMaj.wrap(copy.rows(), copy.cols(), copy.array());
    }

    static DenseMatrix wrap(DMatrixRMaj matrix) {
        return new DenseMatrix(matrix.numRows, matrix.numCols, matrix.data);
    }
}
