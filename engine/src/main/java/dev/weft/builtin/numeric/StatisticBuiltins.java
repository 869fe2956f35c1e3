package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.frame.Frames;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.statistics.Cumulation;
import dev.weft.kernel.statistics.Quantiles;
import dev.weft.kernel.statistics.WeightedMoments;
import dev.weft.kernel.strip.Moments;
import dev.weft.runtime.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moments, order statistics and running totals. */
public final class StatisticBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of(
                "cov",
                "moment/centralMoment",
                "quantile",
                "interQuantile",
                "median",
                "interQuartileMean",
                "cumsum",
                "cumprod",
                "cummin",
                "cummax",
                "cumsumprod");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "cov" ->
                builtin.takes("x", "y", "weights?")
                        .about("The covariance of two columns, divided by n - 1.")
                        .yields(Fact.DOUBLE)
                        .runs(StatisticBuiltins::covariance);
            case "moment" ->
                builtin.takesAtLeast(2, "x, [weights,] order")
                        .about("The central moment of order 2, 3 or 4, divided by n.")
                        .yields(Fact.DOUBLE)
                        .runs(call -> moment(withWeightsInside(call, "order")));
            case "quantile" ->
                builtin.takesAtLeast(2, "x, [weights,] p")
                        .about(
                                "The sorted value at rank max(1, ceil(p n)), never interpolated. A column of `p` gives a column. Weights are repeat counts. NaN if a value is.")
                        .yields(StatisticBuiltins::quantileFact)
                        .runs(call -> quantile(withWeightsInside(call, "p")));
            case "interQuantile" ->
                builtin.takesAtLeast(2, "x, [weights,] p")
                        .about(
                                "The sorted values with ranks above ceil(p n) and up to ceil((1 - p) n), as a column; all NaN if a value is.")
                        .yields(Fact.matrix(Fact.UNKNOWN, 1))
                        .runs(call -> between(withWeightsInside(call, "p")));
            case "median" ->
                builtin.takes("x", "weights?")
                        .about("The middle value, or the mean of the two middle ones; NaN if a value is.")
                        .yields(Fact.DOUBLE)
                        .runs(call -> new DoubleValue(quantiles(call).median()));
            case "interQuartileMean" ->
                builtin.takes("x", "weights?")
                        .about("The mean of the middle half; NaN if a value is.")
                        .yields(Fact.DOUBLE)
                        .runs(call -> new DoubleValue(quantiles(call).interQuartileMean()));
            case "cumsum" -> cumulative(builtin, Cumulation.SUM);
            case "cumprod" -> cumulative(builtin, Cumulation.PRODUCT);
            case "cummin" -> cumulative(builtin, Cumulation.MIN);
            case "cummax" -> cumulative(builtin, Cumulation.MAX);
            case "cumsumprod" ->
                builtin.takes("x")
                        .about("For two columns, y[i] = x[i, 1] + x[i, 2] y[i - 1].")
                        .yields(arguments -> Fact.matrix(arguments.get(0).rows(), 1))
                        .runs(StatisticBuiltins::sumOfProducts);
            default -> null;
        };
    }

    /** For the form {@code f(x, [weights,] last)}. */
    private static Invocation withWeightsInside(Invocation call, String last) {
        return call.as(call.size() == 2 ? List.of("x", last) : List.of("x", "weights", last));
    }

    static Value weightedMean(Invocation call) {
        Matrix x = call.vector("x");
        return new DoubleValue(WeightedMoments.mean(x, call.vectorLike("weights", x), call.workspace()));
    }

    private static Value covariance(Invocation call) {
        Matrix x = call.column("x");
        Matrix y = call.column("y");
        if (!call.has("weights")) {
            return new DoubleValue(Moments.covariance(x, y, call.workspace()));
        }
        return new DoubleValue(WeightedMoments.covariance(x, call.vectorLike("y", x), call.vectorLike("weights", x)));
    }

    private static Value moment(Invocation call) {
        Matrix x = call.vector("x");
        int order = momentOrder(call);
        Matrix weights = weights(call, x);
        if (order == 2 && weights == null && x.cells() > 1) {
            // The common case has a vector kernel.
            Aggregation variance = new Aggregation(Aggregation.Statistic.VARIANCE, Aggregation.Axis.ALL);
            double n = (double) x.cells();
            return new DoubleValue(((Scalar) Aggregates.of(variance, x, call.workspace())).asDouble() * (n - 1) / n);
        }
        return new DoubleValue(WeightedMoments.central(x, weights, order, call.workspace()));
    }

    static int momentOrder(Invocation call) {
        double order = Frames.number(call.scalar("order"));
        if (order != 2 && order != 3 && order != 4) {
            throw new ScriptError(
                    call.builtin() + " has no central moment of order " + call.text("order"), "give 2, 3 or 4");
        }
        return (int) order;
    }

    private static @Nullable Matrix weights(Invocation call, Matrix x) {
        return call.has("weights") ? call.vectorLike("weights", x) : null;
    }

    private static Fact quantileFact(Facts arguments) {
        Fact shares = arguments.get(arguments.size() - 1);
        return shares.isMatrix()
                ? Fact.matrix(Facts.cells(shares), 1)
                : shares.type().isScalar() ? Fact.DOUBLE : Fact.ANY;
    }

    private static Value quantile(Invocation call) {
        if (call.value("p") instanceof Scalar share) {
            return new DoubleValue(quantiles(call).at(share.asDouble())[0]);
        }
        return DenseMatrix.column(quantiles(call).at(call.vector("p").toArray()));
    }

    private static Value between(Invocation call) {
        return DenseMatrix.column(quantiles(call).between(call.number("p")));
    }

    private static Quantiles quantiles(Invocation call) {
        Matrix x = call.vector("x");
        if (x.cells() == 0) {
            throw call.wrongType("x", "at least one value", "check nrow before the call");
        }
        return new Quantiles(x, weights(call, x), call.workspace());
    }

    private static Builtin cumulative(Builtin.Builder builtin, Cumulation cumulation) {
        return builtin.takes("x")
                .about("Running down each column.")
                .yields(arguments -> Facts.matrixLike(arguments.get(0)).withDensity(1))
                .runs(call -> cumulation.of(call.matrix("x"), call.workspace()));
    }

    private static Value sumOfProducts(Invocation call) {
        Matrix pairs = call.matrix("x");
        if (pairs.cols() != 2) {
            throw call.wrongType("x", "two columns", "pass cbind(terms, factors)");
        }
        return Cumulation.sumOfProducts(pairs, call.workspace());
    }
}
