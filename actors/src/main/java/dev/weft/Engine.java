package dev.weft;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.loop.LoopBackend;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Folders;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What stands behind a {@link Weft}: its threads, its actors and its jobs. */
final class Engine {
    private static final int RUNNING_JOBS_PER_THREAD = 4;
    private static final int LEAST_RUNNING_JOBS = 16;

    final ThreadBudget budget;
    final long memoryBytes;
    final @Nullable Path scratchDirectory;
    final Path workingDirectory;
    final Folders folders;
    final List<Path> libraries;
    final JobQueue jobs;
    final LambdaPlanner planner;
    final ActorBackend local;
    final Remotes remotes;

    /** The modules whose backends the planner may choose. */
    final Set<String> candidates;

    final ScheduledThreadPoolExecutor timer;

    private final List<ContextCarrier> carriers;
    private final ActorHome actors;
    private final @Nullable LoopBackend givenRemote;
    private @Nullable Wire wire;
    private final ComputeThreads callbacks = new ComputeThreads("weft-callback", 0);

    Engine(Weft.Builder settings) {
        this.folders = Folders.of(settings.readable, settings.writable);
        this.workingDirectory = settings.workingDirectory;
        this.libraries = List.copyOf(settings.libraries);
        this.memoryBytes = settings.memoryBytes;
        this.scratchDirectory = settings.scratchDirectory;
        this.carriers = List.copyOf(settings.carriers);
        this.budget = ThreadBudget.forJobs(settings.threads, settings.stackBytes);
        this.planner = new LambdaPlanner(settings.threads);
        this.jobs = new JobQueue(
                settings.maxRunningJobs > 0
                        ? settings.maxRunningJobs
                        : Math.max(LEAST_RUNNING_JOBS, RUNNING_JOBS_PER_THREAD * settings.threads),
                settings.maxQueuedJobs);
        this.actors = settings.actorSystem == null ? new ActorHome() : new ActorHome(settings.actorSystem);
        this.local = new ActorBackend(budget, actors, this::merging);
        this.givenRemote = settings.remote;
        Config config = settings.config;
        List<Object> hostObjects = List.copyOf(settings.hostObjects);
        this.candidates = Remotes.configured(config, hostObjects);
        this.remotes = new Remotes(
                module -> Weft.class.getClassLoader(),
                () -> new RemoteProvider.Driver(
                        config,
                        budget,
                        actors,
                        this::merging,
                        wire(),
                        hostObjects,
                        LoggerFactory.getLogger(Weft.class)::info));
        this.timer = new ScheduledThreadPoolExecutor(1, callbacks);
        timer.setRemoveOnCancelPolicy(true);
        awaitActors();
    }

    /** Short loops make no actors, so a fault here would otherwise stay hidden until a long one met it. */
    private void awaitActors() {
        try {
            if (actors.system().join().getWhenTerminated().toCompletableFuture().isDone()) {
                throw new WeftException("the given actor system has terminated; give one that is running", null);
            }
        } catch (CompletionException e) {
            actors.close();
            throw new WeftException(
                    "the engine's actor system cannot start: " + e.getCause()
                            + "; use one version of all Pekko's jars, and in a fat jar append their reference.conf files",
                    e.getCause());
        }
    }

    /** Made on first use, as local loops need none. */
    synchronized Wire wire() {
        wire = wire != null ? wire : new Wire();
        return wire;
    }

    LoopBackend backend(ParforOptions.Mode mode) {
        return mode == ParforOptions.Mode.LOCAL ? local : givenRemote != null ? givenRemote : remotes.backend(mode);
    }

    @Nullable
    CheckpointFolder openCheckpoint(@Nullable Path folder) {
        return folder == null ? null : CheckpointFolder.open(folder, wire(), LoggerFactory.getLogger(Weft.class)::info);
    }

    /** Mergers call the host's code, which may block, and needs its caller's context as much as a body does. */
    private Merger.Placement merging() {
        return new Merger.Placement(
                DispatcherSelector.blocking(),
                requireNonNull(budget.currentShare()).context());
    }

    <R extends @Nullable Object> R run(Work<R> work) {
        if (budget.currentShare() != null) {
            return new Execution<>(this, work, Cancellation.current().child()).runHere();
        }
        Job<R> job = submit(work);
        try {
            return job.joinOrCancel();
        } catch (WeftException e) {
            // It was made on another thread; its cause keeps that one's trace.
            throw (WeftException) e.fillInStackTrace();
        }
    }

    <R extends @Nullable Object> Job<R> submit(Work<R> work) {
        Job<R> job = new Job<>(this, work, carriers);
        jobs.add(job);
        return job;
    }

    /** Runs the host's code where it holds up neither a job nor a deadline. */
    void callBack(Runnable callback) {
        try {
            callbacks.execute(callback);
        } catch (RejectedExecutionException closed) {
            callback.run();
        }
    }

    void close() {
        if (budget.currentShare() != null) {
            throw new IllegalStateException("a job cannot close its own engine, which would wait for it");
        }
        List<Job<?>> unfinished = jobs.close();
        unfinished.forEach(Job::cancel);
        unfinished.forEach(Job::awaitEnd);
        remotes.close();
        budget.close();
        actors.close();
        timer.shutdownNow();
        callbacks.close();
    }
}
