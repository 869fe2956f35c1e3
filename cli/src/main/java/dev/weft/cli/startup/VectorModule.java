package dev.weft.cli.startup;

import java.lang.module.ModuleDescriptor;
import java.net.URI;
import jdk.internal.module.Modules;

/**
 * Adds the Vector API to a running JVM, whose boot loader then finds the classes in the JDK as usual.
 * {@code --add-modules} would do the same, but prints a warning that no option silences, and resolves the whole module
 * graph again, which adds 13 ms to one {@code print} (173 against 160 ms).
 */
public final class VectorModule {
    /** The name of the module, and of its one package. */
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** Must come before any kernel is loaded. The launcher, or else the jar's manifest, grants the access that it needs. */
    public static void define() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return;
        }
        ModuleDescriptor descriptor =
                ModuleDescriptor.newModule(NAME).exports(NAME).build();
        Module vector = Modules.defineModule(null, descriptor, URI.create("jrt:/" + NAME));
        Module base = Object.class.getModule();
        Modules.addReads(vector, base);
        Modules.addExportsToAllUnnamed(vector, NAME);
        for (ModuleDescriptor.Exports internals : base.getDescriptor().exports()) {
            if (internals.targets().contains(NAME)) {
                Modules.addExports(base, internals.source(), vector);
            }
        }
    }
}
