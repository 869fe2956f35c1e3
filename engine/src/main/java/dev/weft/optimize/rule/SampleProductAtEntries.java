package dev.weft.optimize.rule;

import dev.weft.builtin.numeric.SampledBuiltins;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * In {@code S * (U %*% V - X)} and {@code S / (U %*% V + eps)} with a sparse {@code S}, computes only the cells of the
 * product where {@code S} has entries. The whole of it may not even fit in memory.
 */
final class SampleProductAtEntries implements Rule {
    /** A sampled cell costs about as much as twenty of a whole product. */
    private static final double MOST_DENSITY = 0.05;

    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (!(expr instanceof Expr.Binary binary)) {
            return expr;
        }
        Expr rewritten = null;
        if (binary.op() == BinaryOp.MULTIPLY) {
            rewritten = masked(binary, binary.left(), binary.right(), facts);
            rewritten = rewritten != null ? rewritten : masked(binary, binary.right(), binary.left(), facts);
        } else if (binary.op() == BinaryOp.DIVIDE
                && binary.right() instanceof Expr.Binary sum
                && sum.op() == BinaryOp.ADD
                && facts.apply(sum.right()).type().isNumeric()) {
            rewritten = sampled(binary.left(), sum.left(), sum.right(), facts);
        }
        return rewritten != null ? rewritten : expr;
    }

    private static @Nullable Expr masked(Expr.Binary whole, Expr mask, Expr other, Function<Expr, Fact> facts) {
        Expr inner = facts.apply(mask).density() <= MOST_DENSITY ? within(mask, other, facts) : null;
        return inner == null ? null : new Expr.Binary(BinaryOp.MULTIPLY, mask, inner, whole.span());
    }

    /** Looks only through operations that keep a finite cell finite, since the zeros of the mask hide no other. */
    private static @Nullable Expr within(Expr mask, Expr expr, Function<Expr, Fact> facts) {
        if (!(expr instanceof Expr.Binary binary)) {
            return sampled(mask, expr, null, facts);
        }
        if (binary.op() == BinaryOp.POWER) {
            Scalar exponent = facts.apply(binary.right()).constant();
            boolean squares = exponent != null && exponent.type().isNumeric() && exponent.asDouble() == 2;
            boolean nested = binary.left() instanceof Expr.Binary base && base.op() == BinaryOp.POWER;
            Expr base = squares && !nested ? within(mask, binary.left(), facts) : null;
            return base == null ? null : new Expr.Binary(BinaryOp.POWER, base, binary.right(), binary.span());
        }
        if (binary.op() != BinaryOp.ADD && binary.op() != BinaryOp.SUBTRACT) {
            return null;
        }
        Expr left = sampled(mask, binary.left(), null, facts);
        Expr right = sampled(mask, binary.right(), null, facts);
        return left == null && right == null
                ? null
                : new Expr.Binary(
                        binary.op(),
                        left != null ? left : binary.left(),
                        right != null ? right : binary.right(),
                        binary.span());
    }

    /** @param shift given for a quotient */
    private static @Nullable Expr sampled(Expr mask, Expr expr, @Nullable Expr shift, Function<Expr, Fact> facts) {
        Fact sparse = facts.apply(mask);
        if (!(expr instanceof Expr.Product product)
                || !sparse.isMatrix()
                || !sparse.hasShape()
                || sparse.density() > MOST_DENSITY) {
            return null;
        }
        Fact whole = facts.apply(product);
        Fact a = facts.apply(product.left());
        Fact b = facts.apply(product.right());
        boolean turnsLeft = product.form() == ProductForm.LEFT_TRANSPOSED;
        boolean turnsRight = product.form() != ProductForm.RIGHT_TRANSPOSED;
        boolean fits = whole.rows() == sparse.rows()
                && whole.cols() == sparse.cols()
                && (turnsLeft ? a.rows() : a.cols()) == (turnsRight ? b.rows() : b.cols());
        if (!fits || !isDense(a) || !isDense(b)) {
            return null;
        }
        List<Argument> arguments = new ArrayList<>(List.of(
                new Argument("mask", mask),
                new Argument("left", turnsLeft ? new Expr.Transpose(product.left(), expr.span()) : product.left()),
                new Argument(
                        "right", turnsRight ? new Expr.Transpose(product.right(), expr.span()) : product.right())));
        if (shift != null) {
            arguments.add(new Argument("shift", shift));
        }
        return new Expr.BuiltinCall(
                shift == null ? SampledBuiltins.PRODUCT : SampledBuiltins.QUOTIENT,
                List.copyOf(arguments),
                expr.span());
    }

    private static boolean isDense(Fact factor) {
        return factor.isMatrix() && factor.hasShape() && factor.density() == 1;
    }
}
