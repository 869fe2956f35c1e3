package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.Submatrices.block;
import static dev.weft.kernel.spectral.Submatrices.square;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Transposes;

/**
 * The singular values of a matrix in no order, and its unit singular vectors.
 *
 * @param values a column
 * @param left a row for each value, as long as a column of the matrix
 * @param right a row for each value, as long as a row of the matrix
 */
public record SingularValues(DenseMatrix values, DenseMatrix left, DenseMatrix right) {
    /** May overwrite the matrix, whose largest cell must be zero or within a factor of 2^101 of 1. */
    public static SingularValues of(DenseMatrix matrix, Workspace workspace) {
        if (matrix.rows() == matrix.cols()) {
            return ofSquare(matrix, workspace);
        }
        if (matrix.rows() > matrix.cols()) {
            return ofTransposed(Transposes.ofDense(matrix, workspace), workspace);
        }
        SingularValues turned = ofTransposed(matrix, workspace);
        return new SingularValues(turned.values, turned.right, turned.left);
    }

    /** Reducing to a triangle first leaves less to the slow products with vectors. */
    private static SingularValues ofTransposed(DenseMatrix wide, Workspace workspace) {
        Reflectors reflectors = new Reflectors(wide, workspace);
        SingularValues triangle = ofSquare(reflectors.triangulate(), workspace);
        DenseMatrix left = DenseMatrix.allocate(wide.rows(), wide.cols()).assign(0, 0, triangle.left);
        reflectors.carryBack(left);
        return new SingularValues(triangle.values, left, triangle.right);
    }

    private static SingularValues ofSquare(DenseMatrix matrix, Workspace workspace) {
        int side = matrix.rows();
        DenseMatrix diagonals = DenseMatrix.allocate(2, side);
        TrailingMatrix rest = new TrailingMatrix(TrailingMatrix.Form.GENERAL, matrix, workspace);
        Reflectors ofColumns = new Reflectors(DenseMatrix.allocate(side, side), workspace);
        Reflectors ofRows = new Reflectors(DenseMatrix.allocate(side - 1, side - 1), workspace);
        for (int i = 0; i < side; i++) {
            DenseMatrix u = ofColumns.vector(i);
            rest.readColumn(i, u);
            diagonals.set(0, i, ofColumns.make(i));
            if (i < side - 1) {
                DenseMatrix v = ofRows.vector(i);
                DenseMatrix y = rest.transposedTimes(u, v.cols());
                Submatrices.scale(-ofColumns.factor(i), y);
                rest.update(u, y);
                rest.readRow(i, v);
                diagonals.set(1, i, ofRows.make(i));
                DenseMatrix x = rest.times(v);
                Submatrices.scale(-ofRows.factor(i), x);
                rest.update(x, v);
            }
        }
        DenseMatrix left = Submatrices.identity(side);
        // With a last column of zeros, the whole has the shape of its parts.
        DenseMatrix widened = Submatrices.identity(side + 1);
        solveBidiagonal(diagonals, left, widened, workspace);
        DenseMatrix right = square(widened, 0, side);
        ofColumns.carryBack(left);
        ofRows.carryBack(right);
        return new SingularValues(
                DenseMatrix.column(block(diagonals, 0, 0, 1, side).toArray()), left, right);
    }

    /**
     * Turns the first of two diagonals into singular values, and two identity matrices into their vectors. The matrix
     * has one more column than rows, and the last row of {@code right} becomes the vector that it maps to zero.
     */
    private static void solveBidiagonal(
            DenseMatrix diagonals, DenseMatrix left, DenseMatrix right, Workspace workspace) {
        int side = left.rows();
        if (side == 0) {
            return;
        }
        int middle = side / 2;
        int cut = middle + 1;
        RankOneMerge.forEachHalf(side, workspace, (half, own) -> {
            int first = half * cut;
            int count = half == 0 ? middle : side - cut;
            solveBidiagonal(
                    block(diagonals, 0, first, 2, count),
                    square(left, first, count),
                    square(right, first, count + 1),
                    own);
        });
        double toFirst = diagonals.get(0, middle);
        double toSecond = diagonals.get(1, middle);
        double[] z = new double[side];
        for (int row = 0; row < side; row++) {
            z[row] = row < cut ? toFirst * right.get(row, middle) : toSecond * right.get(row, cut);
        }
        // Of the two vectors that the halves map to zero, one combination still is.
        double last = toSecond * right.get(side, cut);
        if (last != 0) {
            double larger = Math.max(Math.abs(z[middle]), Math.abs(last));
            double cos = z[middle] / larger;
            double sin = last / larger;
            double length = Math.sqrt(cos * cos + sin * sin);
            Submatrices.rotate(right, middle, side, cos / length, sin / length);
            z[middle] = length * larger;
        }
        diagonals.set(0, middle, 0);
        new RankOneMerge(
                        block(diagonals, 0, 0, 1, side),
                        cut,
                        Math.max(Math.abs(toFirst), Math.abs(toSecond)),
                        workspace)
                .ofSingularValues(z, left, right);
    }
}
