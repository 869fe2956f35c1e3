package dev.weft.analysis.dependency;

import dev.weft.analysis.Extent;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Sequence;
import dev.weft.kernel.operator.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * A scalar of a loop's body, seen through temporaries. A term stands for one value wherever it is in scope, so terms
 * are compared by identity.
 */
sealed interface Term {
    /** Deeper terms are cut off as unknown, which bounds every recursion over them. */
    int MAX_DEPTH = 64;

    default int depth() {
        return 0;
    }

    /** What the structure of the body alone decides. */
    enum Certainty implements Term {
        ALWAYS,
        NEVER
    }

    record Constant(Scalar value) implements Term {}

    /** What a variable holds when the loop starts. */
    record Input(String variable) implements Term {}

    /** A size that a variable has when the loop starts. */
    record Size(String variable, Extent extent) implements Term {}

    /** Any value of any type, and possibly another in each iteration. */
    final class Unknown implements Term {}

    /** The variable of a loop. If it truncates its bounds, that is yet to be done. */
    record Counter(
            Term from,
            Term to,
            @Nullable Term step,
            boolean truncates,
            @Override int depth) implements Term {
        /** Whether the loop's header alone shows it to be an int. */
        boolean isPlainlyInt() {
            return truncates || (isWhole(from) && (step == null || isWhole(step)));
        }

        private static boolean isWhole(Term term) {
            return term instanceof Size || (term instanceof Constant constant && Sequence.fitsInt(constant.value()));
        }
    }

    record Unary(UnaryOp op, Term operand, @Override int depth) implements Term {}

    record Binary(
            BinaryOp op, Term left, Term right, @Override int depth) implements Term {}

    /** A conversion to an int or a double. */
    record Cast(ValueType type, Term operand, @Override int depth) implements Term {}

    record Choice(
            Term condition,
            Term whenTrue,
            Term whenFalse,
            @Override int depth) implements Term {}

    static Term counter(Term from, Term to, @Nullable Term step, boolean truncates) {
        return bounded(new Counter(from, to, step, truncates, above(from, to, step == null ? from : step)));
    }

    static Term unary(UnaryOp op, Term operand) {
        return bounded(new Unary(op, operand, operand.depth() + 1));
    }

    static Term binary(BinaryOp op, Term left, Term right) {
        return bounded(new Binary(op, left, right, above(left, right, right)));
    }

    static Term cast(ValueType type, Term operand) {
        return bounded(new Cast(type, operand, operand.depth() + 1));
    }

    static Term choice(Term condition, Term whenTrue, Term whenFalse) {
        return whenTrue == whenFalse
                ? whenTrue
                : bounded(new Choice(condition, whenTrue, whenFalse, above(condition, whenTrue, whenFalse)));
    }

    static Term not(Term condition) {
        return condition == Certainty.NEVER ? Certainty.ALWAYS : unary(UnaryOp.NOT, condition);
    }

    static Term and(Term left, Term right) {
        return left == Certainty.ALWAYS ? right : binary(BinaryOp.AND, left, right);
    }

    private static int above(Term a, Term b, Term c) {
        return 1 + Math.max(a.depth(), Math.max(b.depth(), c.depth()));
    }

    private static Term bounded(Term term) {
        return term.depth() > MAX_DEPTH ? new Unknown() : term;
    }
}
