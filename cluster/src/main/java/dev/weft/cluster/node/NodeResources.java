package dev.weft.cluster.node;

import dev.weft.actors.ActorBackend;
import dev.weft.actors.ActorHome;
import dev.weft.cluster.transport.NodeState;
import dev.weft.data.Value;
import dev.weft.loop.LoopCode;
import dev.weft.loop.Site;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.MemoryGuard;
import dev.weft.runtime.threads.Share;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** What the loops on one node share, whichever driver they come from: threads, actors, inputs and installed code. */
public final class NodeResources implements AutoCloseable {
    record Installation(LoopCode code, LoopCode.Installed installed) {}

    private static final int MOST_INSTALLED = 128;
    /** Beside each value's own bytes, so that many tiny ones are bounded too. */
    private static final int ENTRY_BYTES = 256;

    final ThreadBudget budget;
    final ActorHome actors = new ActorHome();
    final ComputeThreads io = new ComputeThreads("weft-node-io", 0);
    final Site site;
    final Wire wire;
    final ContentCache<Value> inputs;
    final ContentCache<Installation> code = new ContentCache<>(MOST_INSTALLED, installation -> 1);
    final AtomicInteger loops = new AtomicInteger();
    final LongAdder iterations = new LongAdder();
    final LongAdder receivedBytes = new LongAdder();

    /** @param loader finds the application's classes */
    public NodeResources(int threads, long cacheBytes, ClassLoader loader) {
        this.budget = ThreadBudget.forJobs(threads, ThreadBudget.STACK_BYTES);
        this.inputs = new ContentCache<>(cacheBytes, value -> value.bytes() + ENTRY_BYTES);
        long spareBytes = Math.max(0, Runtime.getRuntime().maxMemory() / 10 * 8 - cacheBytes);
        this.site = new Site(
                budget,
                new ActorBackend(budget, actors),
                spareBytes / threads,
                loader,
                Path.of(System.getProperty("java.io.tmpdir")));
        this.wire = new Wire();
        actors.start();
    }

    static ClassLoader loaderOf(List<Path> places) {
        List<URL> urls = new ArrayList<>();
        for (Path place : places) {
            try {
                urls.add(place.toRealPath().toUri().toURL());
                if (Files.isDirectory(place)) {
                    try (DirectoryStream<Path> jars = Files.newDirectoryStream(place, "*.jar")) {
                        for (Path jar : jars) {
                            urls.add(jar.toUri().toURL());
                        }
                    }
                }
            } catch (IOException e) {
                throw new ScriptError(
                        "cannot read " + place + ": " + e, "give --jars the application's jars, or their folder");
            }
        }
        return new URLClassLoader("application", urls.toArray(new URL[0]), NodeResources.class.getClassLoader());
    }

    /** One loop's claim on the threads. A loop that would exhaust the heap fails, and the node goes on. */
    Share newShare() {
        Executor context = work -> {
            Thread.currentThread().setContextClassLoader(site.classLoader());
            work.run();
        };
        return budget.newShare(context, new MemoryGuard(Runtime.getRuntime().maxMemory()));
    }

    NodeState.Load load() {
        return new NodeState.Load(
                loops.get(),
                iterations.sum(),
                receivedBytes.sum(),
                inputs.weight(),
                Runtime.getRuntime().maxMemory());
    }

    /** Waits for running iterations, which must have been cancelled. */
    @Override
    public void close() {
        actors.close();
        budget.close();
        io.close();
    }
}
