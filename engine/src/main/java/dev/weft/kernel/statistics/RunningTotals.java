package dev.weft.kernel.statistics;

import dev.weft.kernel.math.ScaledProducts;
import dev.weft.kernel.strip.Sums;
import java.util.Arrays;

/** The totals that a {@link Cumulation} has reached, one for each column. */
abstract class RunningTotals {
    static RunningTotals of(Cumulation kind, int count) {
        return switch (kind) {
            case SUM -> new OfSums(count);
            case PRODUCT -> new OfProducts(count);
            case MIN -> new OfExtremes(count, 1);
            case MAX -> new OfExtremes(count, -1);
        };
    }

    /** Takes the next cell of a column, and returns the total so far. */
    abstract double add(int column, double cell);

    /** Replaces the cells of the next row by the totals. */
    void addRow(double[] row) {
        for (int c = 0; c < row.length; c++) {
            row[c] = add(c, row[c]);
        }
    }

    /** Whether a total that shows as zero holds something that later totals depend on. */
    boolean hasRemainder(int column) {
        return false;
    }

    private static final class OfSums extends RunningTotals {
        private final Sums sums;

        OfSums(int count) {
            sums = new Sums(count);
        }

        @Override
        double add(int column, double cell) {
            sums.add(column, cell);
            return sums.get(column);
        }

        @Override
        void addRow(double[] row) {
            sums.addAndGet(row);
        }

        @Override
        boolean hasRemainder(int column) {
            return sums.hasError(column);
        }
    }

    private static final class OfProducts extends RunningTotals {
        private final ScaledProducts products;

        OfProducts(int count) {
            products = new ScaledProducts(count);
        }

        @Override
        double add(int column, double cell) {
            products.multiply(column, cell);
            return products.get(column);
        }

        @Override
        boolean hasRemainder(int column) {
            return !products.isZero(column);
        }
    }

    /** Minima if the sign is 1, maxima if it is -1. */
    private static final class OfExtremes extends RunningTotals {
        private final double[] least;
        private final double sign;

        OfExtremes(int count, double sign) {
            this.least = new double[count];
            this.sign = sign;
            Arrays.fill(least, Double.POSITIVE_INFINITY);
        }

        @Override
        double add(int column, double cell) {
            // An extreme seldom changes, and a predicted branch is quicker than waiting for each minimum.
            if (!(sign * cell > least[column])) {
                least[column] = Math.min(least[column], sign * cell);
            }
            return sign * least[column];
        }
    }
}
