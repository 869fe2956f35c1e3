package dev.weft.kernel.graph;

import org.jspecify.annotations.Nullable;

/**
 * A place where fused regions run. A module brings its own as a {@link java.util.ServiceLoader service} of this type.
 * It must give the values, bits and errors that the strips give, and any thread may call it.
 */
public interface OperatorBackend {
    /** How a plan names the place. */
    String name();

    /**
     * The estimated time of one run in nanoseconds, with moving inputs from the heap and outputs back to it. It is
     * infinite if the backend cannot run the region. The shapes of the region's matrices are all known.
     */
    double cost(FusedRegion region);

    RegionKernel compile(FusedRegion region);

    /** For {@code -explain}: anything unusual about the way in which it computes a member of a region. */
    default @Nullable String method(FusedRegion region, Operator member) {
        return null;
    }
}
