package dev.weft.actors;

import dev.weft.exec.RunSettings;
import dev.weft.loop.LoopBackend;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;

/** An engine's remote backends. Nothing of a module is loaded before a loop needs it. */
public final class Remotes implements AutoCloseable {
    private final Function<String, ClassLoader> loaders;
    private final Supplier<RemoteProvider.Driver> driver;
    private final Map<String, RemoteProvider.Connection> connections = new HashMap<>();

    /** @param loaders gives the class loader in which to look for a module */
    public Remotes(Function<String, ClassLoader> loaders, Supplier<RemoteProvider.Driver> driver) {
        this.loaders = loaders;
        this.driver = driver;
    }

    public static String moduleFor(ParforOptions.Mode mode) {
        return mode == ParforOptions.Mode.CLUSTER ? "cluster" : "spark";
    }

    /** Gives a run a backend for each remote mode. */
    public RunSettings.Builder addTo(RunSettings.Builder settings) {
        for (ParforOptions.Mode mode : ParforOptions.Mode.values()) {
            if (mode != ParforOptions.Mode.LOCAL) {
                settings.backend(mode, backend(mode));
            }
        }
        return settings;
    }

    /** It connects when it gets its first loop. */
    public LoopBackend backend(ParforOptions.Mode mode) {
        return (job, schedule, cancellation) ->
                connect(moduleFor(mode)).backend(mode).run(job, schedule, cancellation);
    }

    private synchronized RemoteProvider.Connection connect(String module) {
        return connections.computeIfAbsent(module, unused -> {
            for (RemoteProvider provider : ServiceLoader.load(RemoteProvider.class, loaders.apply(module))) {
                if (provider.module().equals(module)) {
                    return provider.connect(driver.get());
                }
            }
            throw new ScriptError(
                    "this mode needs Weft's " + module + " module, which is not installed",
                    "add the dependency dev.weft:weft-" + module + ", or use the local mode");
        });
    }

    @Override
    public synchronized void close() {
        connections.values().forEach(RemoteProvider.Connection::close);
        connections.clear();
    }
}
