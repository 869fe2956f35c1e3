package dev.weft.kernel.strip;

import dev.weft.kernel.math.MultiplyAdd;

/** Sums that carry what rounding took from them, so each is as accurate as one in twice the precision. */
public final class Sums {
    private final double[] sums;
    private final double[] errors;

    public Sums(int count) {
        this.sums = new double[count];
        this.errors = new double[count];
    }

    public void add(int index, double term) {
        double before = sums[index];
        double after = before + term;
        errors[index] += LineStatistics.roundedOff(before, term, after);
        sums[index] = after;
    }

    public void addProduct(int index, double weight, double value) {
        double product = weight * value;
        add(index, product);
        errors[index] += MultiplyAdd.roundedOff(weight, value, product);
    }

    /** With a weight of zero, not even NaN is there. */
    public void addWeighted(int index, double weight, double value) {
        if (weight == 1) {
            add(index, value);
        } else if (weight != 0) {
            addProduct(index, weight, value);
        }
    }

    /** Adds neighbouring terms to as many neighbouring sums. */
    public void addEach(int first, double[] terms, int at, int count) {
        double[] sums = this.sums;
        double[] errors = this.errors;
        for (int i = 0; i < count; i++) {
            double before = sums[first + i];
            double term = terms[at + i];
            double after = before + term;
            errors[first + i] += LineStatistics.roundedOff(before, term, after);
            sums[first + i] = after;
        }
    }

    /** Adds a term to each sum, and puts the sum in its place. */
    public void addAndGet(double[] terms) {
        StripLoops.accumulate(terms, sums, errors, sums.length);
        for (int i = 0; i < sums.length; i++) {
            terms[i] = get(i);
        }
    }

    public void multiply(int index, double factor) {
        double product = sums[index] * factor;
        errors[index] =
                LineStatistics.usable(errors[index] * factor + MultiplyAdd.roundedOff(sums[index], factor, product));
        sums[index] = product;
    }

    public double get(int index) {
        return sums[index] + LineStatistics.usable(errors[index]);
    }

    /** Whether it carries anything that rounding took. */
    public boolean hasError(int index) {
        return errors[index] != 0;
    }

    /** This sum divided by one of the {@code weights}, rounded once, so that equal values are their own mean. */
    public double mean(int index, Sums weights, int weight) {
        double rough = get(index) / weights.get(weight);
        return rough + lostByMean(index, rough, weights, weight);
    }

    /** What rounding took from {@code mean}, which is this sum divided by one of the {@code weights}. */
    public double lostByMean(int index, double mean, Sums weights, int weight) {
        double product = mean * weights.sums[weight];
        double rest = (sums[index] - product) - MultiplyAdd.roundedOff(mean, weights.sums[weight], product);
        return LineStatistics.usable((rest + errors[index] - mean * weights.errors[weight]) / weights.get(weight));
    }

    public double[] toArray() {
        double[] totals = new double[sums.length];
        for (int i = 0; i < totals.length; i++) {
            totals[i] = get(i);
        }
        return totals;
    }
}
