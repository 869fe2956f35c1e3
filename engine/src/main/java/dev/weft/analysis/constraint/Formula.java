package dev.weft.analysis.constraint;

/** A condition on {@link Atoms}. */
public sealed interface Formula {
    enum Truth implements Formula {
        TRUE,
        FALSE
    }

    enum Relation {
        IS_ZERO,
        NOT_NEGATIVE,
        /** Not negative or else the script fails, so a collision is no less certain for depending on it. */
        ASSUMED_NOT_NEGATIVE
    }

    record Constraint(Linear value, Relation relation) implements Formula {}

    record Both(Formula first, Formula second) implements Formula {}

    record Either(Formula first, Formula second) implements Formula {}

    static Formula of(boolean truth) {
        return truth ? Truth.TRUE : Truth.FALSE;
    }

    static Formula equal(Linear left, Linear right) {
        Linear difference = left.minus(right);
        return difference.isConstant() ? of(difference.constant() == 0) : new Constraint(difference, Relation.IS_ZERO);
    }

    static Formula assumeAtMost(Linear small, Linear large) {
        return new Constraint(large.minus(small), Relation.ASSUMED_NOT_NEGATIVE);
    }

    default Formula and(Formula other) {
        if (this == Truth.TRUE || other == Truth.FALSE) {
            return other;
        }
        return this == Truth.FALSE || other == Truth.TRUE ? this : new Both(this, other);
    }

    default Formula or(Formula other) {
        if (this == Truth.FALSE || other == Truth.TRUE) {
            return other;
        }
        return this == Truth.TRUE || other == Truth.FALSE ? this : new Either(this, other);
    }
}
