package dev.weft;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.internal.job.Checks;
import dev.weft.internal.job.Engine;
import dev.weft.internal.job.EngineSettings;
import dev.weft.internal.job.Execution;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.runtime.Source;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.syntax.loading.ProgramLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/**
 * An engine for parallel loops. A program usually has one, which any number of threads may use.
 *
 * <pre>{@code
 * try (Weft weft = Weft.create()) {
 *     double total = weft.run(Loop.range(0, 1_000_000).sum(i -> Math.sqrt(i)));
 * }
 * }</pre>
 *
 * <p>All work runs on the engine's own threads, which its jobs share fairly. Two engines share nothing.
 */
public final class Weft implements AutoCloseable {
    private static final int RUNNING_JOBS_PER_THREAD = 4;
    private static final int LEAST_RUNNING_JOBS = 16;

    final Engine engine;
    private final JobQueue jobs;
    private final List<ContextCarrier> carriers;

    private Weft(Builder builder) {
        this.engine = new Engine(builder.settings, new PublicTypes());
        int usual = Math.max(LEAST_RUNNING_JOBS, RUNNING_JOBS_PER_THREAD * engine.budget.size());
        this.jobs = new JobQueue(builder.maxRunningJobs > 0 ? builder.maxRunningJobs : usual, builder.maxQueuedJobs);
        this.carriers = List.copyOf(builder.carriers);
        if (!VectorSupport.isAvailable()) {
            Engine.LOG.info("Matrix products use a slower library, since the JVM lacks the Vector API. "
                    + "Start it with --add-modules=jdk.incubator.vector to use Weft's own kernels.");
        }
    }

    /** An engine with the settings under {@code weft} in {@code application.conf}, or else the defaults. */
    public static Weft create() {
        return builder().build();
    }

    /** Starts from the settings under {@code weft} in {@code application.conf}, or else the defaults. */
    public static Builder builder() {
        return builder(ConfigFactory.load());
    }

    /**
     * Starts from the settings under {@code weft}, which {@code reference.conf} describes.
     *
     * @throws com.typesafe.config.ConfigException if a setting is unknown or has a wrong value
     */
    public static Builder builder(Config config) {
        Builder builder = new Builder();
        HoconSettings.apply(config, builder);
        return builder;
    }

    /** Begins to prepare the DML script with this text. */
    public PreparedScript.Builder script(String text) {
        return new PreparedScript.Builder(this, () -> new Source("<script>", text));
    }

    /** Begins to prepare the DML script in this file, which need not lie in a granted folder. What it imports must. */
    public PreparedScript.Builder script(Path file) {
        return new PreparedScript.Builder(
                this, () -> ProgramLoader.readSource(file, file.toAbsolutePath().toString()));
    }

    /**
     * Runs the work and waits for its result. Called from a loop's body, it runs as a part of that job: loops nest.
     *
     * @throws IterationException if a Java body throws
     * @throws ScriptException if a script fails
     * @throws DeadlineException if the deadline passes
     * @throws CancellationException if the calling thread is interrupted or the engine is closed meanwhile
     * @throws RejectedExecutionException if the queue of jobs is full or the engine is closed
     */
    public <R extends @Nullable Object> R run(Work<R> work) {
        return perform(work.inheritingSeed());
    }

    <R extends @Nullable Object> R perform(Work<R> work) {
        if (engine.budget.currentShare() != null) {
            Cancellation cancellation = Cancellation.current().child();
            return new Execution<>(engine, work.action, work.options, cancellation).runHere();
        }
        Job<R> job = jobs.add(new Job<>(engine, jobs, work, carriers));
        try {
            return job.joinOrCancel();
        } catch (WeftException e) {
            // It was made on another thread; its cause keeps that one's trace.
            throw (WeftException) e.fillInStackTrace();
        }
    }

    /**
     * Starts the work and returns at once.
     *
     * @throws RejectedExecutionException if the queue of jobs is full or the engine is closed
     */
    public <R extends @Nullable Object> Job<R> submit(Work<R> work) {
        return jobs.add(new Job<>(engine, jobs, work.inheritingSeed(), carriers));
    }

    /** What the engine is doing and has done. {@link WeftMetrics} shows the same to Micrometer. */
    public Stats stats() {
        return jobs.stats();
    }

    /**
     * Cancels all jobs, and waits until they have stopped and the engine's threads have ended; those of its own actor
     * system get five seconds. A host's actor system goes on running.
     *
     * @throws IllegalStateException if it is called from one of those jobs
     */
    @Override
    public void close() {
        if (engine.budget.currentShare() != null) {
            throw new IllegalStateException("a job cannot close its own engine, which would wait for it");
        }
        List<Job<?>> unfinished = jobs.close();
        unfinished.forEach(Job::cancel);
        unfinished.forEach(Job::awaitEnd);
        engine.close();
    }

    /** An engine's settings. Each method throws {@link IllegalArgumentException} at once for a value that is wrong. */
    public static final class Builder {
        final EngineSettings settings = new EngineSettings();
        private final List<ContextCarrier> carriers = new ArrayList<>();
        private int maxRunningJobs;
        private int maxQueuedJobs;

        private Builder() {}

        /** How many threads compute at a time, for all jobs together. By default, one for each core. */
        public Builder threads(int count) {
            settings.threads = (int) Checks.atLeast(1, count, "threads");
            return this;
        }

        /** The largest matrix that a script may make, and what a {@code parfor} plans its workers within. By default, half the heap. */
        public Builder memoryBytes(long bytes) {
            settings.memoryBytes = Checks.atLeast(1 << 20, bytes, "the memory budget, in bytes,");
            return this;
        }

        /** The stack of each computing thread, of which it uses only what recursion reaches. By default, 64 MB. */
        public Builder stackBytes(long bytes) {
            settings.stackBytes = Checks.atLeast(1 << 20, bytes, "the stack size, in bytes,");
            return this;
        }

        /** How many jobs take turns on the threads; later ones queue. By default, 4 for each thread and at least 16. */
        public Builder maxRunningJobs(int count) {
            maxRunningJobs = (int) Checks.atLeast(1, count, "the number of running jobs");
            return this;
        }

        /** How many jobs may queue; a further one is refused at once. By default, 1,024. */
        public Builder maxQueuedJobs(int count) {
            maxQueuedJobs = (int) Checks.atLeast(0, count, "the number of queued jobs");
            return this;
        }

        /** Where the relative paths of scripts start. It grants nothing. By default, that of the process. */
        public Builder workingDirectory(Path folder) {
            settings.workingDirectory = Checks.folder(folder);
            return this;
        }

        /** Lets scripts {@code read} and {@code source} the files in a folder and below it. By default they reach none. */
        public Builder allowRead(Path folder) {
            settings.readable.add(Checks.folder(folder));
            return this;
        }

        /** Lets scripts write the files in a folder and below it, and read them. */
        public Builder allowWrite(Path folder) {
            settings.writable.add(Checks.folder(folder));
            return this;
        }

        /** Lets scripts call the DML functions in SystemDS's jar or in a folder, as {@code --library} does. */
        public Builder library(Path jarOrFolder) {
            if (!Files.exists(jarOrFolder)) {
                throw new IllegalArgumentException("there is no library " + jarOrFolder.toAbsolutePath());
            }
            settings.libraries.add(jarOrFolder.toAbsolutePath());
            return this;
        }

        /**
         * Names nodes of a cluster, as {@code host:port}. One that answers is enough. It needs the dependency
         * {@code dev.weft:weft-cluster}, whose other settings are under {@code weft.cluster}.
         */
        public Builder cluster(String... addresses) {
            settings.config = ConfigFactory.parseMap(Map.of("cluster.addresses", List.of(addresses)))
                    .withFallback(settings.config);
            return this;
        }

        /** Runs the engine's actors in the host's system, which it never stops, instead of in one of its own. */
        public Builder actorSystem(ActorSystem<?> system) {
            settings.actorSystem = requireNonNull(system);
            return this;
        }

        /** Hands an optional module something of the host's, such as its Spark context. */
        public Builder use(HostResource resource) {
            settings.hostObjects.add(requireNonNull(resource));
            return this;
        }

        /** Where scripts keep matrices that exceed the memory budget. By default, the JVM's temporary folder. */
        public Builder scratchDirectory(Path folder) {
            settings.scratchDirectory = requireNonNull(folder);
            return this;
        }

        /** Takes more of a caller's context to the workers, besides its class loader and its MDC. */
        public Builder carry(ContextCarrier carrier) {
            carriers.add(requireNonNull(carrier));
            return this;
        }

        /**
         * A new engine, to be closed when the program is done with it.
         *
         * @throws WeftException if its actor system cannot start, or the host's has terminated
         */
        public Weft build() {
            return new Weft(this);
        }
    }
}
