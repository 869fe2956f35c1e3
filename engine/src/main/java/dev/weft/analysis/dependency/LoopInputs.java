package dev.weft.analysis.dependency;

import dev.weft.data.BooleanValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.Scalars;
import dev.weft.runtime.ScriptError;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is known of the values with which a loop starts. They are the same for all its iterations. */
final class LoopInputs {
    private final Function<String, Fact> facts;
    private final IdentityHashMap<Term, Optional<Scalar>> constants = new IdentityHashMap<>();
    private boolean lacking;

    LoopInputs(Function<String, Fact> facts) {
        this.facts = facts;
    }

    /** Whether anything was asked for that only the loop's entry can tell. */
    boolean isLacking() {
        return lacking;
    }

    ValueType type(String variable) {
        return facts.apply(variable).type();
    }

    /** A size, or {@link Fact#UNKNOWN}. A list's entries count as rows of one column. */
    long size(String variable, boolean rows) {
        Fact fact = facts.apply(variable);
        long size = rows ? fact.rows() : fact.cols();
        lacking |= size == Fact.UNKNOWN;
        return size;
    }

    /** A term's value if the inputs decide it, computed just as the script will compute it. */
    @Nullable
    Scalar constant(Term term) {
        if (term instanceof Term.Constant constant) {
            return constant.value();
        }
        if (term instanceof Term.Certainty) {
            return BooleanValue.of(term == Term.Certainty.ALWAYS);
        }
        Optional<Scalar> known = constants.get(term);
        if (known == null) {
            try {
                known = Optional.ofNullable(fold(term));
            } catch (ScriptError failsIfReached) {
                known = Optional.empty();
            }
            constants.put(term, known);
        }
        return known.orElse(null);
    }

    private @Nullable Scalar fold(Term term) {
        if (term instanceof Term.Input input) {
            Fact fact = facts.apply(input.variable());
            lacking |= fact.constant() == null;
            return fact.constant();
        }
        if (term instanceof Term.Size size) {
            long value = size.extent().in(facts.apply(size.variable()));
            lacking |= value == Fact.UNKNOWN;
            return value == Fact.UNKNOWN ? null : new IntValue(value);
        }
        if (term instanceof Term.Unary unary) {
            Scalar operand = constant(unary.operand());
            return operand == null ? null : Scalars.unary(unary.op(), operand);
        }
        if (term instanceof Term.Binary binary) {
            Scalar left = constant(binary.left());
            Scalar right = constant(binary.right());
            // Joined strings decide no position, and could double in length at each step.
            boolean joins =
                    binary.op() == BinaryOp.ADD && (left instanceof StringValue || right instanceof StringValue);
            return left == null || right == null || joins ? null : Scalars.binary(binary.op(), left, right);
        }
        if (term instanceof Term.Cast cast) {
            Scalar operand = constant(cast.operand());
            return operand == null ? null : operand.convertTo(cast.type());
        }
        if (term instanceof Term.Choice choice) {
            Scalar condition = constant(choice.condition());
            return condition == null ? null : constant(condition.asBoolean() ? choice.whenTrue() : choice.whenFalse());
        }
        return null;
    }
}
