package dev.weft.data;

/**
 * What a variable holds.
 *
 * <p>Only a value's owner may change it, and only the executor knows who that is. So kernels and built-ins never write
 * to an argument and keep no reference to a result. They may return an argument or a view of one.
 *
 * <p>Values are classes, not interfaces and records: before Java 23, testing one class against several interfaces writes
 * to a cache that all threads share, which slows a parallel loop over small rows.
 */
public abstract sealed class Value permits Scalar, Grid, ListValue {
    public abstract ValueType type();

    /** For messages: "a 3 x 4 matrix". */
    public String describe() {
        return type().withArticle();
    }

    /** Roughly the memory that a copy of it takes. */
    public long bytes() {
        return 24;
    }
}
