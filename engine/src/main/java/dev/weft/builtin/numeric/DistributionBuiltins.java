package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Fact;
import dev.weft.builtin.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cumulative probabilities and their inverses. */
public final class DistributionBuiltins {
    private DistributionBuiltins() {}

    public static @Nullable Builtin find(Query query) {
        query.family("Distributions");
        if (query.is("cdf")) {
            return query.takes("target", "dist", "mean?", "sd?", "rate?", "df?", "df1?", "df2?", "lower.tail?")
                    .about(
                            "The probability up to a scalar under `\"normal\"` (`mean`, `sd`), `\"exp\"` (`rate`), `\"chisq\"` or `\"t\"` (`df`), or `\"f\"` (`df1`, `df2`).")
                    .yields(Fact.DOUBLE)
                    .runs(call -> Distributions.probability(call.text("dist"), call));
        }
        if (query.is("icdf")) {
            return query.takes("target", "dist", "mean?", "sd?", "rate?", "df?", "df1?", "df2?")
                    .about("Its inverse.")
                    .yields(Fact.DOUBLE)
                    .runs(call -> Distributions.quantile(call.text("dist"), call));
        }
        Builtin found = shortForms(query, "norm", "normal", "mean?", "sd?");
        found = found != null ? found : shortForms(query, "exp", "exp", "rate?");
        found = found != null ? found : shortForms(query, "chisq", "chisq", "df");
        found = found != null ? found : shortForms(query, "t", "t", "df");
        return found != null ? found : shortForms(query, "f", "f", "df1", "df2");
    }

    /** Such as {@code pnorm} and {@code qnorm}. */
    private static @Nullable Builtin shortForms(Query query, String suffix, String distribution, String... own) {
        List<String> parameters = new ArrayList<>(List.of("target"));
        parameters.addAll(List.of(own));
        if (query.is("q" + suffix)) {
            return query.takes(parameters.toArray(new String[0]))
                    .about("`icdf` of that distribution.")
                    .yields(Fact.DOUBLE)
                    .runs(call -> Distributions.quantile(distribution, call));
        }
        parameters.add("lower.tail?");
        if (query.is("p" + suffix)) {
            return query.takes(parameters.toArray(new String[0]))
                    .about("`cdf` of that distribution.")
                    .yields(Fact.DOUBLE)
                    .runs(call -> Distributions.probability(distribution, call));
        }
        return null;
    }
}
