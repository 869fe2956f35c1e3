package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.kernel.algebra.SampledProducts;
import dev.weft.kernel.operator.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls of {@link SampledProducts}, which only the optimiser makes, with shapes that it has checked. */
public final class SampledBuiltins implements BuiltinFamily {
    public static final String PRODUCT = "%productAt";
    public static final String QUOTIENT = "%overProduct";
    public static final String DIAGONAL = "%productDiagonal";

    @Override
    public List<String> names() {
        return List.of(PRODUCT, QUOTIENT, DIAGONAL);
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case PRODUCT ->
                builtin.takes("mask", "left", "right")
                        .yields(arguments -> Facts.matrixLike(arguments.get(0)))
                        .runs(call -> SampledProducts.at(
                                call.matrix("mask"), call.matrix("left"), call.matrix("right"), call.workspace()));
            case QUOTIENT ->
                builtin.takes("mask", "left", "right", "shift")
                        .yields(arguments -> Facts.matrixLike(arguments.get(0)))
                        .runs(call -> SampledProducts.dividing(
                                call.matrix("mask"),
                                call.matrix("left"),
                                call.matrix("right"),
                                call.number("shift"),
                                call.workspace()));
            case DIAGONAL ->
                builtin.takes("left", "right")
                        .yields(arguments -> Fact.matrix(arguments.get(0).rows(), 1))
                        .runs(call ->
                                SampledProducts.diagonal(call.matrix("left"), call.matrix("right"), call.workspace()));
            default -> null;
        };
    }
}
