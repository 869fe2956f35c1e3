package dev.weft.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** What modules add to Weft. The search opens every jar, so ask only for what Weft does not have itself. */
public final class Services {
    private static final ClassValue<List<?>> BESIDE_WEFT = new ClassValue<>() {
        @Override
        protected List<?> computeValue(Class<?> type) {
            return load(type, type.getClassLoader());
        }
    };

    private Services() {}

    /** Those on Weft's own class path, which are made once and shared by all runs. */
    @SuppressWarnings("unchecked") // Each list is loaded for its key.
    public static <T> List<T> of(Class<T> type) {
        return (List<T>) BESIDE_WEFT.get(type);
    }

    public static <T> List<T> load(Class<T> type, ClassLoader loader) {
        List<T> found = new ArrayList<>();
        try {
            ServiceLoader.load(type, loader).forEach(found::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new ScriptError(
                    "cannot load a module: " + e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause()),
                    "build it for this version of Weft, or take it off the class path");
        }
        return List.copyOf(found);
    }

    /** For a name that two modules claim. */
    public static ScriptError clash(String what, Object one, Object other) {
        return new ScriptError(
                what + " is declared by both " + one.getClass().getName() + " and "
                        + other.getClass().getName(),
                "take one of their modules off the class path");
    }
}
