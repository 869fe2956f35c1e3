package dev.weft.kernel.spectral;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import java.util.Arrays;

/**
 * The roots of {@code 1 + sum(z[i]^2 / (pole[i] - x))}, which are the eigenvalues of {@code diag(pole) + z z'}. One
 * follows each pole. A root is kept as an offset from the nearest pole, so that its distance to every pole has all its
 * digits.
 */
final class SecularEquation {
    /** What the poles are to the given values. */
    enum Poles {
        VALUES,
        SQUARES
    }

    /** Relative to its terms, a sum that rounding cannot tell from zero. */
    private static final double NOISE = 0x1p-51;

    /** About four are usual. Bisection takes over after these, so every search ends. */
    private static final int MOST_INTERPOLATIONS = 40;

    /** What a division costs, in cells read. */
    private static final int WORK_PER_TERM = 4;

    private final Poles poles;
    private final double[] values;
    private final double[] z;
    private final int size;
    private final Workspace workspace;

    /** The difference of two values, times the sum of their cofactors, is that of their poles. */
    private final double[] cofactors;

    private final int[] origins;
    private final double[] offsets;

    /** The z of which the computed roots are the exact ones. Vectors made from it are orthogonal, however close the roots. */
    private final double[] fitted;

    /** For strictly ascending values and a z without zeros, none of them far above 1. */
    SecularEquation(Poles poles, double[] values, double[] z, Workspace workspace) {
        this.poles = poles;
        this.values = values;
        this.z = z;
        this.size = values.length;
        this.workspace = workspace;
        this.cofactors = values.clone();
        if (poles == Poles.VALUES) {
            Arrays.fill(cofactors, 0.5);
        }
        this.origins = new int[size];
        this.offsets = new double[size];
        this.fitted = new double[size];
        Stretches.forEach(size, 4 * WORK_PER_TERM * size, workspace, (from, until) -> {
            for (int root = from; root < until; root++) {
                solve(root);
            }
        });
        Stretches.forEach(size, WORK_PER_TERM * size, workspace, (from, until) -> {
            for (int i = from; i < until; i++) {
                fitted[i] = fit(i);
            }
        });
    }

    /** The value whose pole would lie at a root. */
    double value(int root) {
        double origin = values[origins[root]];
        return poles == Poles.VALUES ? origin + offsets[root] : Math.sqrt(origin * origin + offsets[root]);
    }

    /** The unit eigenvector of each root, with cell {@code i} in column {@code columns[i]}. */
    DenseMatrix eigenvectors(int[] columns) {
        return vectors(fitted, 0, columns);
    }

    /** The same for the left singular vectors of {@code diag(values)} with z as its first row, whose value is zero. */
    DenseMatrix leftVectors(int[] columns) {
        double[] numerators = new double[size];
        for (int i = 0; i < size; i++) {
            numerators[i] = values[i] * fitted[i];
        }
        return vectors(numerators, -1, columns);
    }

    private DenseMatrix vectors(double[] numerators, double addedToFirst, int[] columns) {
        DenseMatrix vectors = workspace.takeMatrix(size, size);
        double[] cells = vectors.array();
        Stretches.forEach(size, WORK_PER_TERM * size, workspace, (from, until) -> {
            for (int root = from; root < until; root++) {
                double squares = divideByDistances(numerators, root, columns, cells) + addedToFirst * addedToFirst;
                cells[root * size + columns[0]] += addedToFirst;
                Submatrices.scale(1 / Math.sqrt(squares), Submatrices.ends(vectors, root, 1, size));
            }
        });
        return vectors;
    }

    /** Returns the sum of the quotients' squares. */
    private double divideByDistances(double[] numerators, int root, int[] columns, double[] cells) {
        int origin = origins[root];
        double offset = offsets[root];
        double squares = 0;
        for (int i = 0; i < size; i++) {
            double quotient = numerators[i] / (gap(i, origin) - offset);
            cells[root * size + columns[i]] = quotient;
            squares += quotient * quotient;
        }
        return squares;
    }

    private double gap(int pole, int origin) {
        return (values[pole] - values[origin]) * (cofactors[pole] + cofactors[origin]);
    }

    /** Löwner's formula. */
    private double fit(int pole) {
        double square = 1;
        for (int root = 0; root < size; root++) {
            square *= (gap(origins[root], pole) + offsets[root]) / (root == pole ? 1 : gap(root, pole));
        }
        return Math.copySign(Math.sqrt(square), z[pole]);
    }

    private void solve(int root) {
        boolean isLast = root == size - 1;
        int origin = root;
        int neighbour = isLast ? Math.max(0, root - 1) : root + 1;
        double low = 0;
        double high = isLast ? squaresOfZ() : gap(neighbour, origin);
        double offset = isLast ? high : high / 2;
        double previous = 0;
        boolean fixesWeight = true;
        Terms below = new Terms();
        Terms above = new Terms();
        for (int step = 0; ; step++) {
            below.sum(0, 1, origin, offset);
            above.sum(size - 1, -1, origin, offset);
            double weight = z[origin] * z[origin];
            double rest = 1 + below.value + above.value;
            double residual = rest - weight / offset;
            if (Math.abs(residual) <= NOISE * (1 - below.value + above.value + weight / Math.abs(offset))) {
                break;
            }
            if (step == 0 && !isLast && residual < 0) {
                neighbour = origin++;
                low = -high;
                high = 0;
                offset = -offset;
                continue;
            }
            low = residual < 0 ? offset : low;
            high = residual < 0 ? high : offset;
            // The model has two poles. The slope of those behind the origin goes to either, and to the other if that is
            // slow.
            fixesWeight ^= residual * previous > 0 && Math.abs(residual) > Math.abs(previous) / 10;
            previous = residual;
            Terms behind = neighbour > origin ? below : above;
            Terms ahead = neighbour > origin ? above : below;
            double nearSlope = fixesWeight ? 0 : behind.slope;
            double farSlope = fixesWeight ? behind.slope + ahead.slope : ahead.slope;
            double gap = gap(neighbour, origin);
            double distance = gap - offset;
            double constant = rest + nearSlope * offset - farSlope * distance;
            double near = weight + nearSlope * offset * offset;
            double next = gap * rootOfModel(constant * gap, near, farSlope * distance * distance, isLast);
            if (Math.abs(next - offset) <= NOISE * Math.abs(offset) && step > 0) {
                break;
            }
            offset = next > low && next < high && step < MOST_INTERPOLATIONS ? next : (low + high) / 2;
            if (offset == low || offset == high) {
                break;
            }
        }
        origins[root] = origin;
        offsets[root] = offset;
    }

    /** Of {@code constant - near / x + far / (1 - x)}: the one between 0 and 1, or else the negative one. */
    private static double rootOfModel(double constant, double near, double far, boolean isOutside) {
        double sum = constant + far + near;
        double difference = constant + far - near;
        double radical = Math.sqrt(difference * difference + 4 * near * far) * (isOutside ? -1 : 1);
        return sum * radical > 0 ? 2 * near / (sum + radical) : (sum - radical) / (2 * constant);
    }

    private double squaresOfZ() {
        double squares = 0;
        for (double cell : z) {
            squares += cell * cell;
        }
        return squares;
    }

    /** The terms on one side of the origin. */
    private final class Terms {
        double value;
        double slope;

        /** Goes towards the origin, so that small terms come first. */
        void sum(int from, int step, int origin, double offset) {
            double terms = 0;
            double slopes = 0;
            for (int i = from; i != origin; i += step) {
                double quotient = z[i] / (gap(i, origin) - offset);
                terms += z[i] * quotient;
                slopes += quotient * quotient;
            }
            value = terms;
            slope = slopes;
        }
    }
}
