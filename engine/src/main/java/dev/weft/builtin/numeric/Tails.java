package dev.weft.builtin.numeric;

import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;

/** A distribution whose lower and upper tails are each computed for themselves, so that a far one keeps its digits. */
interface Tails {
    double probability(double x, boolean lower);

    /** Where a tail has this probability. Near 1 that has few digits left, so it is at most a half. */
    double quantile(double p, boolean lower);

    default double anyQuantile(double p, boolean lower) {
        return p > 0.5 ? quantile(1 - p, !lower) : quantile(p, lower);
    }

    record Of(ContinuousDistribution distribution) implements Tails {
        @Override
        public double probability(double x, boolean lower) {
            return lower ? distribution.cumulativeProbability(x) : distribution.survivalProbability(x);
        }

        @Override
        public double quantile(double p, boolean lower) {
            return lower ? distribution.inverseCumulativeProbability(p) : distribution.inverseSurvivalProbability(p);
        }
    }

    /** The odds of a beta variable. Of that variable and its distance from 1, only the smaller is ever rounded. */
    record F(double df1, double df2) implements Tails {
        private Tails share() {
            return new Of(BetaDistribution.of(df1 / 2, df2 / 2));
        }

        private Tails rest() {
            return new Of(BetaDistribution.of(df2 / 2, df1 / 2));
        }

        @Override
        public double probability(double x, boolean lower) {
            // Near 1 the library is exact only as the complement of the other tail.
            double p = tail(x, lower);
            return p > 0.5 ? 1 - tail(x, !lower) : p;
        }

        private double tail(double x, boolean lower) {
            double even = df2 / df1;
            return x <= even
                    ? share().probability(x <= 0 ? 0 : x / (x + even), lower)
                    : rest().probability(even / (x + even), !lower);
        }

        @Override
        public double quantile(double p, boolean lower) {
            double toHalf = share().probability(0.5, lower);
            if (p == 0 ? lower : lower ? p <= toHalf : p >= toHalf) {
                double share = share().quantile(p, lower);
                return df2 / df1 * (share / (1 - share));
            }
            double rest = rest().quantile(p, !lower);
            return df2 / df1 * ((1 - rest) / rest);
        }
    }

    /** Its square has an F distribution. */
    record T(double df) implements Tails {
        /** From here on a tail falls as a plain power, and the square could overflow. */
        private static final double FAR = 1e100;

        @Override
        public double probability(double x, boolean lower) {
            double beyond = bothTails(Math.abs(x)) / 2;
            return (x < 0) == lower ? beyond : 1 - beyond;
        }

        private double bothTails(double size) {
            return size > FAR
                    ? bothTails(FAR) * Math.pow(FAR / size, df)
                    : new F(1, df).probability(size * size, false);
        }

        @Override
        public double quantile(double p, boolean lower) {
            double far = bothTails(FAR);
            double size = 2 * p < far
                    ? FAR * Math.pow(far / (2 * p), 1 / df)
                    : Math.sqrt(new F(1, df).anyQuantile(2 * p, false));
            return lower ? 0 - size : size;
        }
    }
}
