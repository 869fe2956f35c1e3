package dev.weft.analysis.dependency;

import dev.weft.analysis.Extent;
import dev.weft.analysis.constraint.Atoms;
import dev.weft.analysis.constraint.Formula;
import dev.weft.analysis.constraint.Linear;
import dev.weft.analysis.constraint.Progression;
import dev.weft.analysis.constraint.Quantity;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates the terms of a body into atoms and formulas, for one iteration of its loop. */
final class SymbolicIteration {
    private final Atoms atoms;
    private final LoopInputs inputs;

    /** The iteration that holds the atoms of the loop's inputs; null if it is this one. */
    private final @Nullable SymbolicIteration first;

    private final IdentityHashMap<Term, Optional<Quantity>> quantities = new IdentityHashMap<>();
    private final IdentityHashMap<Term, Linear> truncations = new IdentityHashMap<>();
    private final IdentityHashMap<Term, Condition> conditions = new IdentityHashMap<>();
    private boolean metUnknown;

    record Condition(Formula holds, Formula fails) {
        Condition not() {
            return new Condition(fails, holds);
        }

        Condition and(Condition other) {
            return new Condition(holds.and(other.holds), fails.or(other.fails));
        }

        Condition or(Condition other) {
            return not().and(other.not()).not();
        }

        Condition choose(Condition whenTrue, Condition whenFalse) {
            return new Condition(
                    holds.and(whenTrue.holds).or(fails.and(whenFalse.holds)),
                    holds.and(whenTrue.fails).or(fails.and(whenFalse.fails)));
        }
    }

    SymbolicIteration(Atoms atoms, LoopInputs inputs, @Nullable SymbolicIteration first) {
        this.atoms = atoms;
        this.inputs = inputs;
        this.first = first;
    }

    void bind(Term.Counter counter, Linear value) {
        quantities.put(counter, Optional.of(Quantity.ofInt(value)));
    }

    /** Whether anything translated so far depends on what only the iteration itself computes. */
    boolean metUnknown() {
        return metUnknown;
    }

    /** Whether a loop's variable is certainly an int. Only then has it a {@link #progression}. */
    boolean isInt(Term.Counter counter) {
        return counter.truncates() || (isWhole(counter.from()) && (counter.step() == null || isWhole(counter.step())));
    }

    private boolean isWhole(Term term) {
        Quantity quantity = quantity(term);
        return quantity != null && quantity.isWhole();
    }

    Progression progression(Term.Counter counter) {
        Linear from = truncated(counter.from());
        Linear to = counter.truncates() || isWhole(counter.to()) ? truncated(counter.to()) : end(counter);
        return counter.step() == null
                ? Progression.between(from, to, atoms)
                : new Progression(from, to, truncated(counter.step()), atoms);
    }

    /** Where a sequence of ints stops, if its end may be a fraction: at a whole number next to that. */
    private Linear end(Term.Counter counter) {
        Quantity end = quantity(counter.to());
        return end == null ? atoms.free() : end.truncated(atoms).plus(atoms.free(-1, 1));
    }

    /** A term as a subscript or a bound. A list's entry that goes by name is at an unknown position. */
    Linear truncated(Term term) {
        if (first != null && isInput(term)) {
            return first.truncated(term);
        }
        Linear known = truncations.get(term);
        if (known == null) {
            Scalar constant = inputs.constant(term);
            if (constant != null && constant.type().isNumeric()) {
                return Linear.of(constant.asLong());
            }
            Quantity quantity = quantity(term);
            known = quantity == null ? atoms.free() : quantity.truncated(atoms);
            truncations.put(term, known);
        }
        return known;
    }

    Condition condition(Term term) {
        if (first != null && isInput(term)) {
            return first.condition(term);
        }
        Condition known = conditions.get(term);
        if (known == null) {
            known = translateCondition(term);
            conditions.put(term, known);
        }
        return known;
    }

    private Condition translateCondition(Term term) {
        Scalar constant = inputs.constant(term);
        if (constant != null && constant.type().isNumeric()) {
            return new Condition(Formula.of(constant.asBoolean()), Formula.of(!constant.asBoolean()));
        }
        if (term instanceof Term.Unary unary && unary.op() == UnaryOp.NOT) {
            return condition(unary.operand()).not();
        }
        if (term instanceof Term.Choice choice) {
            return condition(choice.condition()).choose(condition(choice.whenTrue()), condition(choice.whenFalse()));
        }
        if (term instanceof Term.Binary binary && binary.op().givesTruth()) {
            return switch (binary.op()) {
                case AND -> condition(binary.left()).and(condition(binary.right()));
                case OR -> condition(binary.left()).or(condition(binary.right()));
                case XOR ->
                    condition(binary.left()).choose(condition(binary.right()).not(), condition(binary.right()));
                default -> compare(binary.op(), apply(BinaryOp.SUBTRACT, binary.left(), binary.right()));
            };
        }
        return compare(BinaryOp.NOT_EQUAL, quantity(term));
    }

    /** Compares with zero. */
    private Condition compare(BinaryOp op, @Nullable Quantity quantity) {
        if (quantity == null) {
            Linear flag = atoms.free(0, 1);
            return new Condition(atoms.positive(flag), atoms.atMost(flag, Linear.of(0)));
        }
        Linear value = quantity.numerator();
        Linear zero = Linear.of(0);
        Condition less = new Condition(atoms.negative(value), atoms.atMost(zero, value));
        Condition greater = new Condition(atoms.positive(value), atoms.atMost(value, zero));
        Condition equal = new Condition(Formula.equal(value, zero), less.holds().or(greater.holds()));
        return switch (op) {
            case LESS -> less;
            case GREATER -> greater;
            case EQUAL -> equal;
            case LESS_EQUAL -> greater.not();
            case GREATER_EQUAL -> less.not();
            case NOT_EQUAL -> equal.not();
            default -> throw new IllegalArgumentException(op + " is no comparison");
        };
    }

    /** Null if the term may be something other than a number that behaves as in mathematics. */
    private @Nullable Quantity quantity(Term term) {
        if (first != null && isInput(term)) {
            return first.quantity(term);
        }
        Optional<Quantity> known = quantities.get(term);
        if (known == null) {
            known = Optional.ofNullable(translate(term));
            quantities.put(term, known);
        }
        return known.orElse(null);
    }

    private @Nullable Quantity translate(Term term) {
        Scalar constant = inputs.constant(term);
        if (constant != null) {
            return Quantity.of(constant, atoms);
        }
        if (term instanceof Term.Input input) {
            return inputs.type(input.variable()) == ValueType.INT ? Quantity.ofInt(atoms.free()) : null;
        }
        if (term instanceof Term.Size size) {
            double most = size.extent() == Extent.LENGTH ? Double.POSITIVE_INFINITY : Integer.MAX_VALUE;
            return Quantity.ofInt(atoms.free(0, most));
        }
        if (term instanceof Term.Counter counter) {
            return isInt(counter) ? Quantity.ofInt(progression(counter).anyValue()) : null;
        }
        if (term instanceof Term.Unary unary) {
            Quantity operand = quantity(unary.operand());
            return operand == null ? null : operand.apply(unary.op(), atoms);
        }
        if (term instanceof Term.Binary binary) {
            return apply(binary.op(), binary.left(), binary.right());
        }
        if (term instanceof Term.Cast cast) {
            if (cast.type() == ValueType.INT) {
                return Quantity.ofInt(truncated(cast.operand()));
            }
            Quantity operand = quantity(cast.operand());
            return operand == null ? null : operand.asDouble(atoms);
        }
        if (term instanceof Term.Choice choice) {
            return choose(choice);
        }
        metUnknown = true;
        return null;
    }

    private @Nullable Quantity apply(BinaryOp op, Term left, Term right) {
        Quantity a = quantity(left);
        Quantity b = quantity(right);
        return a == null || b == null ? null : a.apply(op, b, atoms);
    }

    private @Nullable Quantity choose(Term.Choice choice) {
        Condition condition = condition(choice.condition());
        if (condition.holds() == Formula.Truth.FALSE || condition.fails() == Formula.Truth.FALSE) {
            return quantity(condition.holds() == Formula.Truth.FALSE ? choice.whenFalse() : choice.whenTrue());
        }
        Quantity whenTrue = quantity(choice.whenTrue());
        Quantity whenFalse = quantity(choice.whenFalse());
        return whenTrue == null || whenFalse == null
                ? null
                : Quantity.choice(condition.holds(), whenTrue, condition.fails(), whenFalse, atoms);
    }

    private static boolean isInput(Term term) {
        return term instanceof Term.Input || term instanceof Term.Size;
    }
}
