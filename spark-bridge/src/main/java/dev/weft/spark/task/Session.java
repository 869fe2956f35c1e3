package dev.weft.spark.task;

import dev.weft.actors.remote.IterationTimes;
import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Storage;
import dev.weft.loop.LoopJob;
import dev.weft.loop.remote.Input;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Protocol;
import dev.weft.serialization.Wire;
import dev.weft.spark.Memo;
import dev.weft.spark.context.Settings;
import dev.weft.spark.context.SparkFaults;
import dev.weft.spark.context.TaskSlots;
import dev.weft.spark.rpc.DriverRpcServer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** One engine's use of a Spark context. */
public final class Session implements AutoCloseable {
    private final RemoteProvider.Driver driver;
    public final JavaSparkContext spark;
    public final Wire wire = ExecutorState.newWire();
    public final BroadcastCache broadcasts = new BroadcastCache();
    private final IterationTimes times = new IterationTimes();
    final DriverRpcServer rpcServer;
    public final ExecutorState.Address address;
    public final Settings settings;

    private final Map<Storage, String> ids = Collections.synchronizedMap(new WeakHashMap<>());

    public Session(RemoteProvider.Driver driver, JavaSparkContext spark, Settings settings) {
        this.driver = driver;
        this.spark = spark;
        this.settings = settings;
        this.rpcServer = new DriverRpcServer(spark.env().rpcEnv(), wire);

        this.address = new ExecutorState.Address(
                rpcServer.name, Protocol.ofThisJvm(), settings.sameArithmetic(), spark.broadcast(new Memo<>()));
    }

    /** Calls into Spark, which throws checked exceptions without declaring them, and finds classes by the thread. */
    public static <T> T call(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        try {
            if (!sees(callers)) {
                thread.setContextClassLoader(Session.class.getClassLoader());
            }
            return work.get();
        } catch (ScriptError | Cancellation.Cancelled e) {
            throw e;
        } catch (Exception e) {
            throw SparkFaults.explain(e);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    public static void run(Runnable work) {
        call(() -> {
            work.run();
            return work;
        });
    }

    private static boolean sees(@Nullable ClassLoader loader) {
        return loader != null && (loader == Session.class.getClassLoader() || sees(loader.getParent()));
    }

    /** The same only for the same cells. Those outside memory never change, and are too many to hash. */
    public String idOf(Input input) {
        return input.value() instanceof ExternalMatrix sliced
                ? ids.computeIfAbsent(
                        sliced.storage(), unused -> UUID.randomUUID().toString())
                : wire.digestOf(input).toString();
    }

    public RemoteCoordinator newCoordinator(LoopJob job) {
        return new RemoteCoordinator(driver, wire, times, job);
    }

    public ThreadBudget budget() {
        return driver.budget();
    }

    public void log(String message) {
        driver.log().accept("spark: " + message);
    }

    public SparkContext context() {
        return spark.sc();
    }

    public int slots() {
        return TaskSlots.expected(spark.sc());
    }

    /** Whether the executors' memory for cached data is at least twice as much. */
    public boolean canCache(double bytes) {
        long room = CollectionConverters.asJava(spark.sc().getExecutorMemoryStatus()).values().stream()
                .mapToLong(mostAndFree -> (Long) mostAndFree._1())
                .sum();
        return 2 * bytes <= room;
    }

    /** An RDD with one element in each partition. */
    public JavaRDD<byte[]> seeds(List<byte[]> elements) {
        return spark.parallelize(elements, elements.size());
    }

    /** Has Spark drop something, unless it has stopped and so dropped everything. */
    public void release(Consumer<Boolean> disposal) {
        try {
            // It waits only for an executor in this JVM, since another may be frozen.
            disposal.accept(spark.isLocal());
        } catch (Exception e) {
            if (!spark.sc().isStopped()) {
                log("cannot release cached data: " + e);
            }
        }
    }

    /** Spark prints the traces of releases that are under way when it stops, so it is left to drop what is still cached. */
    public void closeAndStop() {
        rpcServer.close();
        spark.stop();
    }

    @Override
    public void close() {
        broadcasts.clear();
        release(address.memo()::destroy);
        rpcServer.close();
    }
}
