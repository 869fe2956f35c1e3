package dev.weft.data;

/**
 * What a variable holds.
 *
 * <p>Only a value's owner may change it, and only the executor knows who that is. So kernels and built-ins never write
 * to an argument and keep no reference to a result. They may return an argument or a view of one.
 */
public sealed interface Value permits Scalar, Grid, ListValue {
    ValueType type();

    /** For messages: "a 3 x 4 matrix". */
    default String describe() {
        return type().withArticle();
    }

    /** Roughly the memory that a copy of it takes. */
    default long bytes() {
        return 24;
    }
}
