package dev.weft.actors.remote;

import com.typesafe.config.Config;
import dev.weft.exec.run.RunSettings;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.remote.Bidder;
import dev.weft.loop.remote.Offer;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Services;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An engine's remote backends. Nothing of a module is loaded before a loop needs it. */
public final class Remotes implements AutoCloseable {
    private final Function<String, ClassLoader> loaders;
    private final Supplier<RemoteProvider.Driver> driver;
    private final Map<String, RemoteProvider.Connection> connections = new ConcurrentHashMap<>();

    private final Map<String, RemoteProvider> providers = new HashMap<>();
    private final Map<String, Offer> guesses = new HashMap<>();

    /** @param loaders gives the class loader in which to look for a module */
    public Remotes(Function<String, ClassLoader> loaders, Supplier<RemoteProvider.Driver> driver) {
        this.loaders = loaders;
        this.driver = driver;
    }

    /** The modules to which settings under {@code weft}, or a host's objects, give somewhere to run. */
    public static Set<String> configured(Config settings, List<Object> hostObjects) {
        Set<String> modules = new HashSet<>();
        for (BackendModule module : BackendModule.ALL) {
            if (module.isConfigured(settings, hostObjects)) {
                modules.add(module.name());
            }
        }
        return modules;
    }

    /** Gives a run a backend for each remote mode, and lets the planner choose those of the candidate modules. */
    public RunSettings.Builder addTo(RunSettings.Builder settings, Set<String> candidates) {
        for (BackendModule module : BackendModule.ALL) {
            for (ParforOptions.Mode mode : module.modes()) {
                settings.backend(mode, backend(mode));
                if (candidates.contains(module.name())) {
                    settings.bidder(mode, bidder(module.name()));
                }
            }
        }
        return settings.stages(
                (request, backend) -> connect(BackendModule.SPARK.name()).stage(request, backend));
    }

    private Bidder bidder(String module) {
        return new Bidder() {
            @Override
            public @Nullable Offer offer() {
                return Remotes.this.offer(module);
            }

            @Override
            public void connect() {
                Remotes.this.connect(module);
            }
        };
    }

    private synchronized @Nullable Offer offer(String module) {
        RemoteProvider.Connection connection = connections.get(module);
        return connection != null
                ? connection.offer()
                : guesses.computeIfAbsent(module, unused -> provider(module).offer(driver.get()));
    }

    /** It connects when it gets its first loop. */
    public LoopBackend backend(ParforOptions.Mode mode) {
        return (job, schedule, cancellation) ->
                connect(BackendModule.of(mode).name()).backend(mode).run(job, schedule, cancellation);
    }

    private synchronized RemoteProvider.Connection connect(String module) {
        return connections.computeIfAbsent(module, unused -> provider(module).connect(driver.get()));
    }

    private RemoteProvider provider(String module) {
        return providers.computeIfAbsent(module, unused -> {
            for (RemoteProvider provider : Services.load(RemoteProvider.class, loaders.apply(module))) {
                if (provider.module().equals(module)) {
                    return provider;
                }
            }
            throw new ScriptError(
                    "this mode needs Weft's " + module + " module, which is not installed",
                    "add the dependency dev.weft:weft-" + module + ", or use the local mode");
        });
    }

    /** Tells the connections that the engine has run out of jobs. */
    public void rest() {
        connections.values().forEach(RemoteProvider.Connection::rest);
    }

    @Override
    public synchronized void close() {
        connections.values().forEach(RemoteProvider.Connection::close);
        connections.clear();
    }
}
