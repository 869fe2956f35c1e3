package dev.weft.builtin.numeric;

import dev.weft.builtin.Invocation;
import dev.weft.data.DoubleValue;
import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import java.util.Locale;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;

/** The way to Commons Statistics, apart from the declarations so that only a call loads it. NaN gives NaN. */
final class Distributions {
    /** With more degrees of freedom, no double tells the t distribution from the normal one. */
    private static final double NORMAL_DF = 1e24;

    private Distributions() {}

    static Value probability(String name, Invocation call) {
        Tails distribution = named(name, call);
        double x = call.number("target");
        if (distribution == null || Double.isNaN(x)) {
            return new DoubleValue(Double.NaN);
        }
        return new DoubleValue(distribution.probability(x, call.flag("lower.tail", true)));
    }

    static Value quantile(String name, Invocation call) {
        Tails distribution = named(name, call);
        double p = call.number("target");
        if (p < 0 || p > 1) {
            throw new ScriptError(call.builtin() + " needs a probability, but got " + p, "give a target from 0 to 1");
        }
        return new DoubleValue(
                distribution == null || Double.isNaN(p) ? Double.NaN : distribution.anyQuantile(p, true));
    }

    /** Null if a parameter is NaN. */
    private static @Nullable Tails named(String name, Invocation call) {
        for (int i = 0; i < call.size(); i++) {
            if (call.get(i) instanceof DoubleValue number && Double.isNaN(number.value())) {
                return null;
            }
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "normal" ->
                new Tails.Of(NormalDistribution.of(call.number("mean", 0), call.has("sd") ? positive(call, "sd") : 1));
            case "exp" -> new Tails.Of(ExponentialDistribution.of(call.has("rate") ? 1 / positive(call, "rate") : 1));
            case "chisq" -> new Tails.Of(ChiSquaredDistribution.of(positive(call, "df")));
            case "t" -> new Tails.T(Math.min(positive(call, "df"), NORMAL_DF));
            case "f" -> new Tails.F(positive(call, "df1"), positive(call, "df2"));
            default ->
                throw new ScriptError(
                        call.builtin() + " does not know the distribution \"" + name + "\"",
                        "use normal, exp, chisq, t or f");
        };
    }

    private static double positive(Invocation call, String parameter) {
        double value = call.number(parameter);
        if (value < Double.MIN_NORMAL || Double.isInfinite(value)) {
            throw new ScriptError(
                    call.builtin() + " cannot have " + parameter + "=" + value, "give a finite number above 0");
        }
        return value;
    }
}
