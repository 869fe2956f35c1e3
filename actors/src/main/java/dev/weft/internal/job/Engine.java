package dev.weft.internal.job;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.exec.run.RunSettings;
import dev.weft.loop.LoopBackend;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Folders;
import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the jobs of one engine share: its threads, its actors, its backends and its folders. */
public final class Engine {
    /** Under the name of the class that hosts know. */
    public static final Logger LOG = LoggerFactory.getLogger("dev.weft.Weft");

    public final ApiTypes api;
    public final ThreadBudget budget;
    public final long memoryBytes;
    public final Path workingDirectory;
    public final Folders folders;
    public final List<Path> libraries;
    public final ActorBackend local;
    public final Remotes remotes;

    /** What an iteration of each Java body last took. Weak, so that a host can unload its classes. */
    public final Map<Class<?>, Double> nanosPerIteration = Collections.synchronizedMap(new WeakHashMap<>());

    final ScheduledThreadPoolExecutor timer;

    /** The modules whose backends the planner may choose. */
    private final Set<String> candidates;

    private final @Nullable Path scratchDirectory;
    private final ActorHome actors;
    private final @Nullable LoopBackend givenRemote;
    private @Nullable Wire wire;
    private final ComputeThreads callbacks = new ComputeThreads("weft-callback", 0);

    public Engine(EngineSettings settings, ApiTypes api) {
        this.api = api;
        this.folders = Folders.of(settings.readable, settings.writable);
        this.workingDirectory = settings.workingDirectory;
        this.libraries = List.copyOf(settings.libraries);
        this.memoryBytes = settings.memoryBytes;
        this.scratchDirectory = settings.scratchDirectory;
        this.budget = ThreadBudget.forJobs(settings.threads, settings.stackBytes);
        this.actors = settings.actorSystem == null ? new ActorHome() : new ActorHome(settings.actorSystem);
        this.local = new ActorBackend(budget, actors, this::merging);
        this.givenRemote = settings.remote;
        Config config = settings.config;
        List<Object> hostObjects = List.copyOf(settings.hostObjects);
        this.candidates = Remotes.configured(config, hostObjects);
        this.remotes = new Remotes(
                module -> Engine.class.getClassLoader(),
                () -> new RemoteProvider.Driver(config, budget, actors, this::merging, wire(), hostObjects, LOG::info));
        this.timer = new ScheduledThreadPoolExecutor(1, callbacks);
        timer.setRemoveOnCancelPolicy(true);
        awaitActors();
    }

    /** Short loops make no actors, so a fault here would otherwise stay hidden until a long one met it. */
    private void awaitActors() {
        try {
            if (actors.system().join().getWhenTerminated().toCompletableFuture().isDone()) {
                throw api.failure("the given actor system has terminated; give one that is running", null);
            }
        } catch (CompletionException e) {
            actors.close();
            throw api.failure(
                    "the engine's actor system cannot start: " + e.getCause()
                            + "; use one version of all Pekko's jars, and in a fat jar append their reference.conf files",
                    e.getCause());
        }
    }

    /** Made on first use, as local loops need none. */
    public synchronized Wire wire() {
        wire = wire != null ? wire : new Wire();
        return wire;
    }

    public LoopBackend backend(ParforOptions.Mode mode) {
        return mode == ParforOptions.Mode.LOCAL ? local : givenRemote != null ? givenRemote : remotes.backend(mode);
    }

    /** The settings that all runs of scripts have. */
    public RunSettings.Builder runSettings() {
        return remotes.addTo(RunSettings.builder(), candidates)
                .threadBudget(budget)
                .backend(local)
                .memoryBytes(memoryBytes)
                .scratchFolder(scratchDirectory);
    }

    public @Nullable CheckpointFolder openCheckpoint(@Nullable Path folder) {
        return folder == null ? null : CheckpointFolder.open(folder, wire(), LOG::info);
    }

    /** Mergers call the host's code, which may block, and needs its caller's context as much as a body does. */
    private Merger.Placement merging() {
        return new Merger.Placement(
                DispatcherSelector.blocking(),
                requireNonNull(budget.currentShare()).context());
    }

    /** Runs the host's code where it holds up neither a job nor a deadline. */
    public void callBack(Runnable callback) {
        try {
            callbacks.execute(callback);
        } catch (RejectedExecutionException closed) {
            callback.run();
        }
    }

    /** Called once all jobs have ended. */
    public void close() {
        remotes.close();
        budget.close();
        actors.close();
        timer.shutdownNow();
        callbacks.close();
    }
}
