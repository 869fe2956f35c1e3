package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.kernel.operator.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cumulative probabilities and their inverses. */
public final class DistributionBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("cdf", "icdf", "qnorm", "pnorm", "qexp", "pexp", "qchisq", "pchisq", "qt", "pt", "qf", "pf");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "cdf" ->
                builtin.takes("target", "dist", "mean?", "sd?", "rate?", "df?", "df1?", "df2?", "lower.tail?")
                        .about(
                                "The probability up to a scalar under `\"normal\"` (`mean`, `sd`), `\"exp\"` (`rate`), `\"chisq\"` or `\"t\"` (`df`), or `\"f\"` (`df1`, `df2`).")
                        .yields(Fact.DOUBLE)
                        .runs(call -> Distributions.probability(call.text("dist"), call));
            case "icdf" ->
                builtin.takes("target", "dist", "mean?", "sd?", "rate?", "df?", "df1?", "df2?")
                        .about("Its inverse.")
                        .yields(Fact.DOUBLE)
                        .runs(call -> Distributions.quantile(call.text("dist"), call));
            case "qnorm", "pnorm" -> shortForm(builtin, "normal", "mean?", "sd?");
            case "qexp", "pexp" -> shortForm(builtin, "exp", "rate?");
            case "qchisq", "pchisq" -> shortForm(builtin, "chisq", "df");
            case "qt", "pt" -> shortForm(builtin, "t", "df");
            case "qf", "pf" -> shortForm(builtin, "f", "df1", "df2");
            default -> null;
        };
    }

    /** Such as {@code pnorm} and {@code qnorm}. */
    private static Builtin shortForm(Builtin.Builder builtin, String distribution, String... own) {
        builtin.takes("target").takes(own).yields(Fact.DOUBLE);
        return builtin.name().startsWith("q")
                ? builtin.about("`icdf` of that distribution.").runs(call -> Distributions.quantile(distribution, call))
                : builtin.takes("lower.tail?")
                        .about("`cdf` of that distribution.")
                        .runs(call -> Distributions.probability(distribution, call));
    }
}
