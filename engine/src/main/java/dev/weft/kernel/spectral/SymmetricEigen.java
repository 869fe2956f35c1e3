package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.Submatrices.block;
import static dev.weft.kernel.spectral.Submatrices.ends;
import static dev.weft.kernel.spectral.Submatrices.square;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;

/**
 * The eigenvalues of a symmetric matrix in no order, and its unit eigenvectors.
 *
 * @param values a column
 * @param vectors a row for each value
 */
public record SymmetricEigen(DenseMatrix values, DenseMatrix vectors) {
    /** Goes by the upper triangle, and overwrites it. The largest cell must be zero or within a factor of 2^101 of 1. */
    public static SymmetricEigen of(DenseMatrix symmetric, Workspace workspace) {
        int side = symmetric.rows();
        DenseMatrix diagonals = DenseMatrix.allocate(2, side);
        SymmetricProduct.mirrorBlocks(symmetric);
        TrailingMatrix rest = new TrailingMatrix(TrailingMatrix.Form.SYMMETRIC, symmetric, workspace);
        Reflectors reflectors = new Reflectors(DenseMatrix.allocate(side - 1, side - 1), workspace);
        for (int i = 0; i < side; i++) {
            DenseMatrix row = ends(diagonals, 0, 1, side - i);
            rest.readRow(i, row);
            if (i < side - 1) {
                DenseMatrix v = reflectors.vector(i).assign(0, 0, ends(row, 0, 1, side - i - 1));
                diagonals.set(1, i, reflectors.make(i));
                reflectBothSides(rest, v, reflectors.factor(i), workspace);
            }
        }
        DenseMatrix vectors = Submatrices.identity(side);
        solveTridiagonal(diagonals, vectors, workspace);
        reflectors.carryBack(vectors);
        return new SymmetricEigen(
                DenseMatrix.column(block(diagonals, 0, 0, 1, side).toArray()), vectors);
    }

    private static void reflectBothSides(TrailingMatrix rest, DenseMatrix v, double factor, Workspace workspace) {
        if (factor != 0) {
            DenseMatrix w = rest.times(v);
            Submatrices.combine(factor * factor / 2 * Submatrices.dot(v, w, workspace), v, -factor, w);
            rest.update(v, w);
            rest.update(w, v);
        }
    }

    /** Turns the first of two diagonals into eigenvalues, and an identity matrix into their vectors. */
    private static void solveTridiagonal(DenseMatrix diagonals, DenseMatrix vectors, Workspace workspace) {
        int side = vectors.rows();
        if (side == 1) {
            return;
        }
        int cut = side / 2;
        DenseMatrix values = block(diagonals, 0, 0, 1, side);
        double link = diagonals.get(1, cut - 1);
        double weight = Math.abs(link);
        values.set(0, cut - 1, values.get(0, cut - 1) - weight);
        values.set(0, cut, values.get(0, cut) - weight);
        RankOneMerge.forEachHalf(side, workspace, (half, own) -> {
            int first = half * cut;
            int count = half == 0 ? cut : side - cut;
            solveTridiagonal(block(diagonals, 0, first, 2, count), square(vectors, first, count), own);
        });
        double[] z = new double[side];
        for (int row = 0; row < side; row++) {
            z[row] = row < cut ? vectors.get(row, cut - 1) : Math.signum(link) * vectors.get(row, cut);
        }
        new RankOneMerge(values, cut, weight, workspace).ofEigenvalues(weight, z, vectors);
    }
}
