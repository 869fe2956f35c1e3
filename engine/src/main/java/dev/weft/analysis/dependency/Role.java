package dev.weft.analysis.dependency;

/** What a variable is to a {@code parfor} whose body assigns it. */
public enum Role {
    /** Every read certainly follows a whole assignment in the same iteration. A write by subscript is a read here. */
    PRIVATE,
    /** Only ever written by subscript. */
    RESULT,
    /** Only updated, with one family of operators. Its updates become {@code Contribute} statements. */
    REDUCTION,
    /** Any other. It is private as long as no iteration reads what an earlier one wrote. */
    CARRIED
}
