package dev.weft.kernel.math;

/** Whether this JVM has the module {@code jdk.incubator.vector}. Without it, products run on a slower library. */
public final class VectorSupport {
    private static final boolean AVAILABLE = findsVectorClass();

    private VectorSupport() {}

    public static boolean isAvailable() {
        return AVAILABLE;
    }

    /** The vector loops of products also need a fused multiply-add. */
    public static boolean servesProducts() {
        return AVAILABLE && MultiplyAdd.IS_FUSED;
    }

    /** Asks for a class, since the command line adds the module after start-up, outside the boot layer. */
    private static boolean findsVectorClass() {
        try {
            Class.forName("jdk.incubator.vector.DoubleVector", false, null);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
