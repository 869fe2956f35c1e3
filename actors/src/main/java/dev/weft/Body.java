package dev.weft;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the lambdas that loops take. They may throw anything, and several threads call them at once. They are
 * {@link Serializable} only so that a cluster node can tell which lambda is meant.
 */
public final class Body {
    private Body() {}

    /** What a for-each does with an index. */
    @FunctionalInterface
    public interface IntAction extends Serializable {
        /** Runs one iteration. */
        void run(int index) throws Exception;
    }

    /** The value for an index. */
    @FunctionalInterface
    public interface IntMapper<R extends @Nullable Object> extends Serializable {
        /** Runs one iteration. */
        R apply(int index) throws Exception;
    }

    /** The number for an index. */
    @FunctionalInterface
    public interface IntToDouble extends Serializable {
        /** Runs one iteration. */
        double apply(int index) throws Exception;
    }

    /** What a for-each does with an item. */
    @FunctionalInterface
    public interface Action<T extends @Nullable Object> extends Serializable {
        /** Runs one iteration. */
        void run(T item) throws Exception;
    }

    /** The value for an item. */
    @FunctionalInterface
    public interface Mapper<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
        /** Runs one iteration. */
        R apply(T item) throws Exception;
    }

    /** The number for an item. */
    @FunctionalInterface
    public interface ToDouble<T extends @Nullable Object> extends Serializable {
        /** Runs one iteration. */
        double apply(T item) throws Exception;
    }

    /** An associative way to make one value of two. It need not be commutative. */
    @FunctionalInterface
    public interface Combiner<R> extends Serializable {
        /** Neither argument is used again, so it may change and return either. */
        R combine(R earlier, R later);
    }

    /** Makes a worker's state. */
    @FunctionalInterface
    public interface Factory<S extends @Nullable Object> extends Serializable {
        /** Called on the worker's thread, before its first iteration. */
        S create() throws Exception;
    }
}
