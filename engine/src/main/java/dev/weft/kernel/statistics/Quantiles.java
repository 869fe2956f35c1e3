package dev.weft.kernel.statistics;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.ordering.Selection;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Order statistics of a vector that has cells. Weights, if there are any, say how often each cell repeats. A NaN could
 * stand at any rank, so with one among the values every statistic is NaN.
 */
public final class Quantiles {
    private final CellRun cells;
    private final Workspace workspace;
    private final double count;
    private final boolean hasWeightedNaN;

    /** With weights: for each cell in ascending order, its position and the last rank that it holds. */
    private final int[] positions;

    private final double @Nullable [] lastRanks;

    public Quantiles(Matrix values, @Nullable Matrix weights, Workspace workspace) {
        this.workspace = workspace;
        if (weights == null) {
            cells = CellRun.of(values);
            positions = new int[0];
            lastRanks = null;
            count = cells.length();
            hasWeightedNaN = false;
        } else {
            Weighted weighted = withOneZero(CellRun.of(values), CellRun.of(weights));
            cells = weighted.cells();
            positions = Ordering.ascending(cells, workspace).positions;
            lastRanks = accumulate(weighted.weights(), positions);
            count = lastRanks[lastRanks.length - 1];
            // NaN sorts last, so it is the greatest value that has any weight.
            hasWeightedNaN = Double.isNaN(cells.get(positions[placeOf(count, lastRanks)]));
        }
        if (count == 0) {
            throw new ScriptError(
                    "the weights are all zero, which leaves nothing to rank", "give some value a weight of 1 or more");
        }
    }

    private record Weighted(CellRun cells, CellRun weights) {}

    /** Many zeros are one zero with all their weight, which spares sorting them. */
    private static Weighted withOneZero(CellRun cells, CellRun weights) {
        int others = 0;
        for (int i = 0; i < cells.length(); i++) {
            double weight = weights.get(i);
            if (weight < 0 || weight - Math.rint(weight) != 0) {
                throw new ScriptError(
                        "the weights of a quantile are repeat counts, but one is " + weight,
                        "give whole numbers from 0 up");
            }
            others += Double.doubleToRawLongBits(cells.get(i)) == 0 ? 0 : 1;
        }
        if (others > cells.length() / 2) {
            return new Weighted(cells, weights);
        }
        double[] kept = new double[others + 1];
        double[] repeats = new double[others + 1];
        double zeros = 0;
        for (int i = 0, size = 0; i < cells.length(); i++) {
            if (Double.doubleToRawLongBits(cells.get(i)) == 0) {
                zeros += weights.get(i);
            } else {
                kept[size] = cells.get(i);
                repeats[size++] = weights.get(i);
            }
        }
        repeats[others] = zeros;
        return new Weighted(CellRun.of(DenseMatrix.column(kept)), CellRun.of(DenseMatrix.column(repeats)));
    }

    private static double[] accumulate(CellRun weights, int[] positions) {
        double[] totals = new double[positions.length];
        double total = 0;
        for (int i = 0; i < totals.length; i++) {
            total += weights.get(positions[i]);
            totals[i] = total;
        }
        return totals;
    }

    /** For each share p from 0 to 1, the value at rank max(1, ceil(p * n)). */
    public double[] at(double... shares) {
        double[] ranks = new double[shares.length];
        for (int i = 0; i < ranks.length; i++) {
            if (!(shares[i] >= 0 && shares[i] <= 1)) {
                throw new ScriptError("there is no quantile at " + shares[i], "give a share from 0 to 1");
            }
            ranks[i] = Math.max(1, Math.ceil(shares[i] * count));
        }
        return atRanks(ranks);
    }

    /** The ascending values whose ranks are above that of the share p, and up to that of 1 - p. */
    public double[] between(double share) {
        if (!(share >= 0 && share <= 0.5)) {
            throw new ScriptError(
                    "there is no range between the quantiles at " + share + " and 1 minus that",
                    "give a share from 0 to 0.5");
        }
        double below = Math.ceil(share * count);
        double[] ranks = new double[Matrix.denseLength((long) (Math.ceil((1 - share) * count) - below), 1)];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = below + i + 1;
        }
        return ranks.length == 0 ? ranks : atRanks(ranks);
    }

    public double median() {
        double[] middle = atRanks(Math.ceil(count / 2), Math.floor(count / 2) + 1);
        double sum = middle[0] + middle[1];
        return Double.isInfinite(sum) ? middle[0] / 2 + middle[1] / 2 : sum / 2;
    }

    /** The mean over ranks (n/4, 3n/4], where the k-th value fills (k - 1, k]. */
    public double interQuartileMean() {
        double low = count / 4;
        double high = 3 * low;
        if (lastRanks == null) {
            int first = (int) low;
            int last = (int) Math.ceil(high) - 1;
            double[] arranged = arrange(new int[] {first, last});
            double[] shares = new double[last - first + 1];
            Arrays.setAll(shares, i -> Math.min(high, first + i + 1) - Math.max(low, first + i));
            Matrix middle = new DenseMatrix(shares.length, 1, arranged, first, 1);
            double mean = WeightedMoments.mean(middle, DenseMatrix.column(shares), workspace);
            workspace.recycle(arranged);
            return mean;
        }
        double[] values = new double[lastRanks.length];
        double[] shares = new double[lastRanks.length];
        for (int i = 0; i < lastRanks.length; i++) {
            shares[i] = Math.max(0, Math.min(high, lastRanks[i]) - Math.max(low, i == 0 ? 0 : lastRanks[i - 1]));
            values[i] = shares[i] > 0 ? sorted(i) : 0;
        }
        return WeightedMoments.mean(DenseMatrix.column(values), DenseMatrix.column(shares), workspace);
    }

    /** With weights, the cell at a place in ascending order. */
    private double sorted(int place) {
        return hasWeightedNaN ? Double.NaN : cells.get(positions[place]);
    }

    private static int placeOf(double rank, double[] lastRanks) {
        // Ranks are whole, so this never hits, and lands before the first cell that reaches the rank.
        int found = Arrays.binarySearch(lastRanks, rank - 0.5);
        return found < 0 ? -found - 1 : found;
    }

    private double[] atRanks(double... ranks) {
        double[] values = new double[ranks.length];
        if (lastRanks != null) {
            for (int i = 0; i < ranks.length; i++) {
                values[i] = sorted(placeOf(ranks[i], lastRanks));
            }
            return values;
        }
        int[] places = new int[ranks.length];
        boolean ascends = true;
        for (int i = 0; i < ranks.length; i++) {
            places[i] = (int) ranks[i] - 1;
            ascends &= i == 0 || places[i - 1] <= places[i];
        }
        if (!ascends) {
            Arrays.sort(places);
        }
        double[] arranged = arrange(places);
        for (int i = 0; i < ranks.length; i++) {
            values[i] = arranged[(int) ranks[i] - 1];
        }
        workspace.recycle(arranged);
        return values;
    }

    private double[] arrange(int[] places) {
        double[] arranged = workspace.take(cells.length());
        Selection.arrange(cells, places, arranged, workspace);
        return arranged;
    }
}
