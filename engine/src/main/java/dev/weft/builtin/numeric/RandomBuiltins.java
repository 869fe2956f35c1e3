package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Effect;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.reorganisation.RandomMatrices;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The built-ins that draw. Without a seed, each call takes exactly one from its context. */
public final class RandomBuiltins implements BuiltinFamily {
    private static final long NO_SEED = -1;

    @Override
    public List<String> names() {
        return List.of("rand/Rand", "sample");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "rand" ->
                builtin.takes("rows?", "cols?", "min?", "max?", "sparsity?", "pdf?", "lambda?", "seed?")
                        .about(
                                "A random matrix. `pdf` is `\"uniform\"` (from `min` 0 to `max` 1), `\"normal\"` or `\"poisson\"` (with `lambda`); `sparsity` is the share of non-zeros. A seed repeats it.")
                        .effect(Effect.DRAWS)
                        .yields(RandomBuiltins::randomFact)
                        .runs(RandomBuiltins::random);
            case "sample" ->
                builtin.takes("range", "size", "replace?", "seed?")
                        .about("A column of whole numbers from 1 to `range`, all different unless `replace` is `TRUE`.")
                        .effect(Effect.DRAWS)
                        .yields(arguments -> Fact.matrix(arguments.fact("size").asSize(), 1))
                        .runs(RandomBuiltins::sample);
            default -> null;
        };
    }

    private static Fact randomFact(Facts arguments) {
        long rows = arguments.has("rows") ? arguments.fact("rows").asSize() : 1;
        long cols = arguments.has("cols") ? arguments.fact("cols").asSize() : 1;
        return Facts.matrixWith(rows, cols, arguments.number("sparsity") * rows * cols);
    }

    private static Value random(Invocation call) {
        int rows = call.has("rows") ? call.count("rows") : 1;
        int cols = call.has("cols") ? call.count("cols") : 1;
        double density = call.number("sparsity", 1);
        if (!(density >= 0 && density <= 1)) {
            throw new ScriptError(
                    "rand cannot have a sparsity of " + density, "give the share of non-zeros, from 0 to 1");
        }
        return RandomMatrices.of(rows, cols, law(call), density, seed(call, "seed"), call.workspace());
    }

    private static RandomMatrices.Law law(Invocation call) {
        String pdf = call.text("pdf", "uniform");
        return switch (pdf.toLowerCase(Locale.ROOT)) {
            case "uniform" -> new RandomMatrices.Uniform(call.number("min", 0), call.number("max", 1));
            case "normal" -> new RandomMatrices.StandardNormal();
            case "poisson" -> poisson(call.number("lambda", 1));
            default ->
                throw new ScriptError("rand does not know the pdf \"" + pdf + "\"", "use uniform, normal or poisson");
        };
    }

    private static RandomMatrices.Law poisson(double lambda) {
        if (!(lambda > 0 && lambda <= RandomMatrices.Poisson.MOST_MEAN)) {
            throw new ScriptError(
                    "rand cannot have a lambda of " + lambda,
                    "give a mean above 0 and up to " + RandomMatrices.Poisson.MOST_MEAN);
        }
        return new RandomMatrices.Poisson(lambda);
    }

    private static Value sample(Invocation call) {
        long range = call.scalar("range").asLong();
        int size = call.count("size");
        boolean seedIsThird = !call.has("seed") && !(call.find("replace") instanceof BooleanValue);
        boolean repeats = !seedIsThird && call.flag("replace", false);
        if (size > 0 && range < 1) {
            throw new ScriptError("sample has nothing to draw from 1 to " + range, "give a range of 1 or more");
        }
        if (!repeats && size > Math.max(0, range)) {
            throw new ScriptError(
                    "sample cannot draw " + size + " different numbers from 1 to " + range,
                    "draw fewer, or pass TRUE as the third argument to allow repeats");
        }
        long seed = seed(call, seedIsThird ? "replace" : "seed");
        return repeats
                ? RandomMatrices.sampleWithRepeats(range, size, seed, call.workspace())
                : RandomMatrices.sampleDistinct(Math.max(0, range), size, seed, call.workspace());
    }

    private static long seed(Invocation call, String parameter) {
        long given = call.has(parameter) ? call.scalar(parameter).asLong() : NO_SEED;
        return given == NO_SEED ? call.context().nextSeed() : given;
    }
}
