package dev.weft.cli;

import dev.weft.runtime.ScriptError;
import java.util.concurrent.CompletableFuture;

/**
 * Adds the Vector API to a running JVM. {@code --add-modules} would do the same, but prints a warning that no option
 * silences, and resolves the modules before anything else can start.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private final CompletableFuture<Boolean> loaded = new CompletableFuture<>();

    /** The jar's manifest grants the access that this needs. */
    void load() {
        try {
            if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, NAME);
            }
            loaded.complete(true);
        } catch (ReflectiveOperationException e) {
            loaded.complete(false);
        }
    }

    /** Waits for another thread's {@link #load}. No kernel may be loaded before that ends. */
    void await() {
        if (!loaded.join()) {
            throw new ScriptError(
                    "cannot load the module " + NAME,
                    "use a full JDK 17 or later, and add --add-modules=" + NAME + " to WEFT_JAVA_OPTS");
        }
    }
}
