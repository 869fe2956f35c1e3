package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.Submatrices.block;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.product.DenseProduct;

/**
 * The conquering step: joins the values and vectors of two halves, which a term of rank one couples. A value that the
 * term hardly moves keeps its vector, which is called deflation. The others are the roots of a {@link SecularEquation}.
 * Each value stays at the row of its vector, in no order.
 */
final class RankOneMerge {
    /** Relative to the largest value or coupling, what deflation may neglect. */
    private static final double TOLERANCE = 0x1p-51;

    /** The pole at zero cannot be deflated, so it gets at least this z, whose powers are far from underflow. */
    private static final double LEAST_Z = 0x1p-150;

    /** Smaller halves do not repay waking a thread, and larger ones share their own work among more than two. */
    private static final int LEAST_SHARED_SIDE = 128;

    private static final int MOST_SHARED_SIDE = 1024;

    /** The halves of the columns in which a vector has cells. In this order, those that share a half are neighbours. */
    private enum Support {
        FIRST,
        BOTH,
        SECOND
    }

    private final DenseMatrix values;
    private final int cut;
    private final Workspace workspace;

    /** A power of two near the largest value or coupling. Dividing by it keeps tiny halves from underflow. */
    private final double scale;

    private final double[] scaled;
    private final Support[] supports;

    /** The rows that are not deflated, by ascending value. */
    private final int[] kept;

    private int count;

    /**
     * @param values a row, which is overwritten
     * @param cut where the second half starts
     * @param coupling the size of the term of rank one
     */
    RankOneMerge(DenseMatrix values, int cut, double coupling, Workspace workspace) {
        this.values = values;
        this.cut = cut;
        this.workspace = workspace;
        this.scaled = values.toArray();
        double largest = coupling;
        for (double value : scaled) {
            largest = Math.max(largest, Math.abs(value));
        }
        this.scale = Math.scalb(1.0, Math.getExponent(largest));
        this.supports = new Support[scaled.length];
        for (int row = 0; row < scaled.length; row++) {
            scaled[row] /= scale;
            supports[row] = row < cut ? Support.FIRST : Support.SECOND;
        }
        this.kept = new int[scaled.length];
    }

    /** Solves halves 0 and 1 of a matrix with this side. */
    static void forEachHalf(int side, Workspace workspace, Workspace.ChunkBody solver) {
        if (side >= LEAST_SHARED_SIDE && side <= MOST_SHARED_SIDE) {
            workspace.forEachChunk(2, solver);
        } else {
            workspace.poll();
            solver.run(0, workspace);
            solver.run(1, workspace);
        }
    }

    /** For {@code diag(values) + weight z z'}, where the weight is not negative and the squares of z add up to 2. */
    void ofEigenvalues(double weight, double[] z, DenseMatrix vectors) {
        double root = Math.sqrt(weight / scale);
        for (int row = 0; row < z.length; row++) {
            z[row] *= root;
        }
        deflate(z, TOLERANCE / root, -1, vectors);
        if (count > 0) {
            int[] columns = columns();
            transform(vectors, solve(SecularEquation.Poles.VALUES, z).eigenvectors(columns), columns);
        }
    }

    /** For {@code diag(values)} with z in place of the last row before the cut, whose value is zero. */
    void ofSingularValues(double[] z, DenseMatrix left, DenseMatrix right) {
        for (int row = 0; row < z.length; row++) {
            z[row] /= scale;
        }
        int middle = cut - 1;
        z[middle] = Math.copySign(Math.max(Math.abs(z[middle]), LEAST_Z), z[middle]);
        supports[middle] = Support.BOTH;
        kept[count++] = middle;
        deflate(z, TOLERANCE, middle, left, right);
        if (count > 1) {
            scaled[kept[1]] = Math.max(scaled[kept[1]], TOLERANCE / 2);
        }
        SecularEquation equation = solve(SecularEquation.Poles.SQUARES, z);
        int[] columns = columns();
        transform(left, equation.leftVectors(columns), columns);
        transform(right, equation.eigenvectors(columns), columns);
    }

    /** Keeps the rows whose z matters. Of two with close values, a rotation leaves only the later with any. */
    private void deflate(double[] z, double negligible, int exempt, DenseMatrix... bases) {
        int previous = -1;
        for (int row : Ordering.ascending(CellRun.of(DenseMatrix.column(scaled)), workspace).positions) {
            if (row == exempt || Math.abs(z[row]) <= negligible) {
                continue;
            }
            if (previous >= 0 && absorbs(row, previous, z, bases)) {
                count--;
            }
            kept[count++] = row;
            previous = row;
        }
    }

    private boolean absorbs(int row, int previous, double[] z, DenseMatrix[] bases) {
        double length = Math.sqrt(z[row] * z[row] + z[previous] * z[previous]);
        double cos = z[row] / length;
        double sin = z[previous] / length;
        double gap = scaled[row] - scaled[previous];
        if (Math.abs(gap * cos * sin) > TOLERANCE) {
            return false;
        }
        workspace.poll();
        for (DenseMatrix basis : bases) {
            Submatrices.rotate(basis, row, previous, cos, sin);
        }
        z[row] = length;
        values.set(0, previous, (scaled[previous] + gap * sin * sin) * scale);
        scaled[row] = Math.max(scaled[previous], scaled[row] - gap * sin * sin);
        supports[row] = supports[row] == supports[previous] ? supports[row] : Support.BOTH;
        return true;
    }

    private SecularEquation solve(SecularEquation.Poles poles, double[] z) {
        SecularEquation equation = new SecularEquation(poles, ofKept(scaled), ofKept(z), workspace);
        for (int i = 0; i < count; i++) {
            values.set(0, kept[i], equation.value(i) * scale);
        }
        return equation;
    }

    private double[] ofKept(double[] all) {
        double[] some = new double[count];
        for (int i = 0; i < count; i++) {
            some[i] = all[kept[i]];
        }
        return some;
    }

    /** The place of each kept row when they are ordered by support. */
    private int[] columns() {
        int[] next = {0, countOf(Support.FIRST), count - countOf(Support.SECOND)};
        int[] columns = new int[count];
        for (int i = 0; i < count; i++) {
            columns[i] = next[supports[kept[i]].ordinal()]++;
        }
        return columns;
    }

    private int countOf(Support support) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += supports[kept[i]] == support ? 1 : 0;
        }
        return found;
    }

    /** Replaces the kept rows by their weighted sums. Going by halves skips the zeros, which are half of the work. */
    private void transform(DenseMatrix basis, DenseMatrix weights, int[] columns) {
        int rows = basis.rows();
        transform(block(basis, 0, 0, rows, cut), weights, columns, 0, count - countOf(Support.SECOND));
        transform(block(basis, 0, cut, rows, basis.cols() - cut), weights, columns, countOf(Support.FIRST), count);
        workspace.recycle(weights);
    }

    private void transform(DenseMatrix half, DenseMatrix weights, int[] columns, int from, int until) {
        int width = half.cols();
        if (from == until || width == 0) {
            return;
        }
        DenseMatrix terms = workspace.takeMatrix(until - from, width);
        for (int i = 0; i < count; i++) {
            if (columns[i] >= from && columns[i] < until) {
                half.readRow(kept[i], 0, width, terms.array(), (columns[i] - from) * width);
            }
        }
        DenseMatrix sums =
                DenseProduct.of(ProductForm.PLAIN, block(weights, 0, from, count, until - from), terms, workspace);
        for (int i = 0; i < count; i++) {
            sums.readRow(i, 0, width, half.array(), half.offset() + kept[i] * half.stride());
        }
        workspace.recycle(terms);
        workspace.recycle(sums);
    }
}
