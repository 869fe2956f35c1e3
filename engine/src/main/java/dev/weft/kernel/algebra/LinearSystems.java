package dev.weft.kernel.algebra;

import static dev.weft.kernel.algebra.Factorisations.wrap;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.reorganisation.Gathering;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;
import org.ejml.dense.row.linsol.qr.LinearSolverQrHouseCol_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;
import org.jspecify.annotations.Nullable;

/**
 * Solutions and inverses, from EJML. A matrix is first taken as it is. If a pivot then turns out small, it is scaled, and
 * either refused as singular or solved in that form. Callers check the shapes.
 */
public final class LinearSystems {
    /** From here on, elimination in blocks is quicker even though it does twice the work. */
    private static final int MOST_CHOLESKY_SIDE = 400;

    private LinearSystems() {}

    /** The solution of {@code a x = b}; for a tall {@code a}, the one of least squares. */
    public static Matrix solve(Matrix a, Matrix b, Workspace workspace) {
        if (a.rows() > a.cols()) {
            return leastSquares(a.toDense(), b, workspace);
        }
        DenseMatrix x = eliminate(a, b, Conditioning.leastPivot(a), workspace);
        if (x != null) {
            return x;
        }
        Equilibration system = new Equilibration(a.toDense());
        int[] unscaled = new int[b.cols()];
        DenseMatrix sides = Equilibration.divide(b.toDense(), system.rowExponents, unscaled);
        x = inverseIfRegular(system.scaled, workspace) == null ? null : eliminate(system.scaled, sides, 0, workspace);
        if (x == null) {
            throw singular("solve");
        }
        return Equilibration.divide(x, system.colExponents, unscaled);
    }

    public static Matrix invert(Matrix square, Workspace workspace) {
        DenseMatrix inverse = eliminate(square, null, Conditioning.leastPivot(square), workspace);
        if (inverse != null) {
            return inverse;
        }
        Equilibration system = new Equilibration(square.toDense());
        inverse = inverseIfRegular(system.scaled, workspace);
        if (inverse == null) {
            throw singular("inv");
        }
        return Equilibration.divide(inverse, system.colExponents, system.rowExponents);
    }

    static boolean isRegular(Matrix square, Workspace workspace) {
        return inverseIfRegular(new Equilibration(square.toDense()).scaled, workspace) != null;
    }

    private static @Nullable DenseMatrix inverseIfRegular(DenseMatrix scaled, Workspace workspace) {
        DenseMatrix inverse = eliminate(scaled, null, 0, workspace);
        return inverse != null && Conditioning.isRegular(scaled, inverse, workspace) ? inverse : null;
    }

    /** The solution or, without {@code b}, the inverse. Null if a pivot does not exceed the least. */
    private static @Nullable DenseMatrix eliminate(
            Matrix square, @Nullable Matrix b, double leastPivot, Workspace workspace) {
        int side = square.rows();
        if (Factorisations.isLarge(square)
                && (b == null
                        || side >= MOST_CHOLESKY_SIDE
                        || Factorisations.findAsymmetry(Factorisations.copyOf(square), 0) >= 0)) {
            Matrix sides = b == null ? Factorisations.identity(side, workspace) : b;
            DenseMatrix both = workspace
                    .takeMatrix(side, side + sides.cols())
                    .assign(0, 0, square)
                    .assign(0, side, sides);
            BlockElimination elimination = new BlockElimination(both, workspace);
            return elimination.factorLu() != null && Conditioning.hasSafePivots(both, leastPivot)
                    ? elimination.substituteBack()
                    : null;
        }
        LinearSolverDense<DMatrixRMaj> solver =
                Threshold.CHOLESKY_SOLVER.isReachedBy(side) ? choleskySolver(square) : null;
        solver = solver != null ? solver : luSolver(square, leastPivot);
        if (solver == null) {
            return null;
        }
        DMatrixRMaj x = new DMatrixRMaj(side, b == null ? side : b.cols());
        if (b == null) {
            solver.invert(x);
        } else {
            solver.solve(Factorisations.copyOf(b), x);
        }
        return wrap(x);
    }

    private static @Nullable LinearSolverDense<DMatrixRMaj> luSolver(Matrix square, double leastPivot) {
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(lu);
        solver.setA(Factorisations.copyOf(square));
        return Conditioning.hasSafePivots(wrap(lu.getLU()), leastPivot) ? solver : null;
    }

    /** Half the work. Null unless the matrix is symmetric and safely positive definite, as normal equations usually are. */
    private static @Nullable LinearSolverDense<DMatrixRMaj> choleskySolver(Matrix square) {
        DMatrixRMaj factor = Factorisations.copyOf(square);
        LinearSolverChol_DDRM solver = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM(true));
        return Factorisations.findAsymmetry(factor, 0) < 0
                        && solver.setA(factor)
                        && Conditioning.hasSafeRoots(wrap(factor), square)
                ? solver
                : null;
    }

    private static Matrix leastSquares(DenseMatrix a, Matrix b, Workspace workspace) {
        DenseMatrix x = reflect(a, b, Conditioning.leastPivot(a) * Math.sqrt(a.rows()), workspace);
        if (x != null) {
            return x;
        }
        Equilibration system = new Equilibration(a);
        Householder qr = new Householder(workspace);
        qr.decompose(Factorisations.copyOf(system.scaled));
        DenseMatrix triangle = wrap(qr.getR(null, true));
        DenseMatrix inverse = eliminate(triangle, null, 0, workspace);
        if (inverse != null && Conditioning.hasFullRank(triangle, inverse, a.rows())) {
            // Scaling the rows would weight them. With the largest first, the small ones keep their digits.
            double[] smallness = Arrays.stream(system.rowExponents)
                    .mapToDouble(exponent -> -exponent)
                    .toArray();
            int[] order = Ordering.ascending(CellRun.of(DenseMatrix.column(smallness)), workspace).positions;
            x = reflect(
                    Gathering.rows(a, order, a.rows(), workspace),
                    Gathering.rows(b, order, a.rows(), workspace),
                    0,
                    workspace);
        }
        if (x == null) {
            throw singular("solve");
        }
        return x;
    }

    /** Null if a cell on the diagonal of the triangle does not exceed the least. */
    private static @Nullable DenseMatrix reflect(Matrix a, Matrix b, double leastPivot, Workspace workspace) {
        Householder qr = new Householder(workspace);
        LinearSolverQrHouseCol_DDRM solver = new LinearSolverQrHouseCol_DDRM(qr) {};
        if (!solver.setA(Factorisations.copyOf(a))
                || !Conditioning.hasSafePivots(wrap(qr.getR(null, true)), leastPivot)) {
            return null;
        }
        DMatrixRMaj x = new DMatrixRMaj(a.cols(), b.cols());
        solver.solve(Factorisations.copyOf(b), x);
        return wrap(x);
    }

    static ScriptError singular(String function) {
        return new ScriptError(
                function + " met a singular matrix: to working precision, a column follows from the others",
                "drop columns that repeat or add up to others, or add a small number to the diagonal");
    }
}
