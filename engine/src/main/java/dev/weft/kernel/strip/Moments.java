package dev.weft.kernel.strip;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;

/**
 * Variances and covariances in one pass.
 *
 * <p>The pass adds up deviations from a guess at the mean, and a correction takes out what the guess missed. If that
 * cancels too many digits, the pass is repeated from the mean that it found.
 */
public final class Moments {
    private static final int LANES = LaneLoops.LANES;
    private static final int SAMPLES = 16;
    private static final int LEAST_CELLS_IN_LANES = 64;

    /** How many times the correction may exceed the result: 8 bits are lost at most. */
    private static final double MOST_CANCELLATION = 256;

    /** Cells that follow one another, and the value from which they are measured. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Series(double[] cells, int at, double centre) {
        static Series guessed(double[] cells, int at, int n) {
            int samples = Math.min(n, SAMPLES);
            if (samples == 0) {
                return new Series(cells, at, 0);
            }
            // Measured from the first cell, the mean of equal cells is exact.
            double offsets = 0;
            for (int i = 1, gap = n / samples; i < samples; i++) {
                offsets += cells[at + i * gap] - cells[at];
            }
            return new Series(cells, at, cells[at] + offsets / samples);
        }

        Series shifted(double by) {
            return new Series(cells, at, centre + by);
        }
    }

    /** Sums of the deviations of x, of those of y, and of their products. */
    private record Deviations(double x, double y, double products) {
        Deviations plus(Deviations other) {
            return new Deviations(x + other.x, y + other.y, products + other.products);
        }

        double correction(double count) {
            return x * (y / count);
        }
    }

    private Moments() {}

    /** Of two columns of one length, divided by n - 1. */
    public static double covariance(Matrix x, Matrix y, Workspace workspace) {
        if (x.cols() != 1 || y.cols() != 1 || x.rows() != y.rows()) {
            throw new ScriptError(
                    "the dimensions do not match for 'cov': " + Shape.of(x) + " and " + Shape.of(y),
                    "give it two columns of the same length");
        }
        DenseMatrix a = x.toDense().contiguous();
        DenseMatrix b = y.toDense().contiguous();
        int n = x.rows();
        return comoment(
                        Series.guessed(a.array(), a.offset(), n),
                        Series.guessed(b.array(), b.offset(), n),
                        n,
                        0,
                        workspace)
                / (n - 1);
    }

    /** Of {@code n} cells and some more zeros, divided by one less than their number; 0 for one cell. */
    static double variance(double[] cells, int at, int n, long zeros, Workspace workspace) {
        Series series = zeros > n ? new Series(cells, at, 0) : Series.guessed(cells, at, n);
        return Math.max(0, comoment(series, series, n, zeros, workspace)) / (double) Math.max(1, n + zeros - 1);
    }

    private static double comoment(Series x, Series y, int n, long zeros, Workspace workspace) {
        double count = (double) (n + zeros);
        Deviations sums = deviations(x, y, n, zeros, workspace);
        if (Math.abs(sums.correction(count)) > MOST_CANCELLATION * Math.abs(sums.products - sums.correction(count))) {
            sums = deviations(x.shifted(sums.x / count), y.shifted(sums.y / count), n, zeros, workspace);
        }
        return sums.products - sums.correction(count);
    }

    private static Deviations deviations(Series x, Series y, int n, long zeros, Workspace workspace) {
        Deviations sums = n <= Sweep.CHUNK_CELLS ? ofChunk(x, y, 0, n, workspace) : inChunks(x, y, n, workspace);
        double count = (double) zeros;
        return zeros == 0
                ? sums
                : sums.plus(new Deviations(-count * x.centre, -count * y.centre, count * x.centre * y.centre));
    }

    private static Deviations inChunks(Series x, Series y, int n, Workspace workspace) {
        Deviations[] chunks = new Deviations[Sweep.pieces(n, Sweep.CHUNK_CELLS)];
        Sweep.forEachChunk(chunks.length, n, workspace, (chunk, own) -> {
            own.poll();
            int from = chunk * Sweep.CHUNK_CELLS;
            chunks[chunk] = ofChunk(x, y, from, Math.min(Sweep.CHUNK_CELLS, n - from), own);
        });
        Deviations sums = chunks[0];
        for (int chunk = 1; chunk < chunks.length; chunk++) {
            sums = sums.plus(chunks[chunk]);
        }
        return sums;
    }

    private static Deviations ofChunk(Series x, Series y, int from, int n, Workspace workspace) {
        int inLanes = n < LEAST_CELLS_IN_LANES ? 0 : n - n % LANES;
        double xSum = 0;
        double ySum = 0;
        double products = 0;
        for (int i = from + inLanes; i < from + n; i++) {
            double dx = x.cells[x.at + i] - x.centre;
            double dy = y.cells[y.at + i] - y.centre;
            xSum += dx;
            ySum += dy;
            products += dx * dy;
        }
        Deviations rest = new Deviations(xSum, ySum, products);
        return inLanes == 0 ? rest : rest.plus(inLanes(x, y, from, inLanes, Strips.of(workspace)));
    }

    private static Deviations inLanes(Series x, Series y, int from, int n, Strips strips) {
        double[] lanes = strips.spare;
        System.arraycopy(strips.zeros, 0, lanes, 0, 3 * LANES);
        LaneLoops loops = strips.loops.choose(LoopChooser.Loop.DEVIATIONS, n);
        for (int done = 0; done < n; done += Strips.CELLS) {
            int at = from + done;
            loops.deviations(
                    x.cells,
                    x.at + at,
                    x.centre,
                    y.cells,
                    y.at + at,
                    y.centre,
                    Math.min(Strips.CELLS, n - done),
                    lanes);
        }
        return new Deviations(
                LineStatistics.sumOfLanes(lanes, 0),
                LineStatistics.sumOfLanes(lanes, LANES),
                LineStatistics.sumOfLanes(lanes, 2 * LANES));
    }
}
