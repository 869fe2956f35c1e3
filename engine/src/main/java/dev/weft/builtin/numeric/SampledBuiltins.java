package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Fact;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Query;
import dev.weft.kernel.algebra.SampledProducts;
import org.jspecify.annotations.Nullable;

/** The calls of {@link SampledProducts}, which only the optimiser makes, with shapes that it has checked. */
public final class SampledBuiltins {
    public static final String PRODUCT = "%productAt";
    public static final String QUOTIENT = "%overProduct";
    public static final String DIAGONAL = "%productDiagonal";

    private SampledBuiltins() {}

    public static @Nullable Builtin find(Query query) {
        if (query.is(PRODUCT)) {
            return query.takes("mask", "left", "right")
                    .yields(arguments -> Facts.matrixLike(arguments.get(0)))
                    .runs(call -> SampledProducts.at(
                            call.matrix("mask"), call.matrix("left"), call.matrix("right"), call.workspace()));
        }
        if (query.is(QUOTIENT)) {
            return query.takes("mask", "left", "right", "shift")
                    .yields(arguments -> Facts.matrixLike(arguments.get(0)))
                    .runs(call -> SampledProducts.dividing(
                            call.matrix("mask"),
                            call.matrix("left"),
                            call.matrix("right"),
                            call.number("shift"),
                            call.workspace()));
        }
        if (query.is(DIAGONAL)) {
            return query.takes("left", "right")
                    .yields(arguments -> Fact.matrix(arguments.get(0).rows(), 1))
                    .runs(call ->
                            SampledProducts.diagonal(call.matrix("left"), call.matrix("right"), call.workspace()));
        }
        return null;
    }
}
