package dev.weft.spark.task;

import dev.weft.io.file.SplitFile;
import dev.weft.io.format.Formats;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.Site;
import dev.weft.loop.remote.RemoteLoop;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Protocol;
import dev.weft.serialization.Wire;
import dev.weft.spark.Memo;
import dev.weft.spark.rpc.DriverRpcClient;
import dev.weft.spark.rpc.Request;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.util.RpcUtils;

/** What the tasks of one engine share in one executor. */
public final class ExecutorState {
    /** Travels with each task, and leads it to the state of its executor. */
    public record Address(
            String rpcServer, Protocol protocol, boolean sameArithmetic, Broadcast<Memo<ExecutorState>> memo)
            implements Serializable {
        public ExecutorState open() throws IOException {
            return memo.value().get(() -> new ExecutorState(this));
        }
    }

    /** The local property in which a job names its handler. A cached RDD outlives the job that made it. */
    static final String HANDLER_PROPERTY = "weft.handler";

    /** What the tasks of an executor may allocate together. */
    public static final double HEAP_SHARE = 0.7;

    final Wire wire = newWire();
    final Site site;
    final String executor;
    final int cores;

    private final RpcEndpointRef driver;
    private final Map<Object, SharedLoop> loops = new HashMap<>();

    private ExecutorState(Address address) {
        SparkEnv env = SparkEnv.get();
        executor = "executor " + env.executorId() + " (pid "
                + ProcessHandle.current().pid() + " on "
                + env.blockManager().blockManagerId().host() + ")";
        Protocol drivers = address.protocol();
        String objection = address.sameArithmetic()
                ? drivers.objection(Protocol.ofThisJvm())
                : drivers.versionObjection(Protocol.ofThisJvm());
        if (objection != null) {
            throw new ScriptError(
                    "Spark's " + executor + " is refused: " + objection,
                    "start the driver and the executors with --add-modules=jdk.incubator.vector and the same jar, "
                            + "or accept other bits with weft.spark.same-arithmetic = false");
        }
        driver = RpcUtils.makeDriverRef(address.rpcServer(), env.conf(), env.rpcEnv());
        cores = env.conf().getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        // Spark counts a task as one core, so its inner loops and kernels stay on its thread.
        site = new Site(
                new ThreadBudget(1),
                LoopBackend.CALLER,
                (long) (HEAP_SHARE * Runtime.getRuntime().maxMemory() / cores),
                Thread.currentThread().getContextClassLoader(),
                Path.of(SparkFiles.getRootDirectory()));
    }

    /** Knows loops, and the bridge's own messages. */
    static Wire newWire() {
        return new Wire(registry -> {
            registry.plain(Request.class);
            registry.plain(Request.Orders.class);
            registry.plain(Request.Regions.class);
            registry.plain(LoopTask.Brief.class);
            registry.plain(SparkMerge.Piece.class);
            registry.plain(SplitFile.class);
            Formats.all().forEach(format -> format.splitSyntaxes().forEach(registry::plain));
        });
    }

    /** To the handler of the task that is calling. */
    public DriverRpcClient rpcClient() {
        return new DriverRpcClient(driver, wire, handler());
    }

    static UUID handler() {
        return UUID.fromString(TaskContext.get().getLocalProperty(HANDLER_PROPERTY));
    }

    /** The tasks that run here at the same time with the same key share one loop, and so what it hoists. */
    synchronized RemoteLoop share(Object key, Supplier<RemoteLoop> opener) {
        SharedLoop loop = loops.computeIfAbsent(key, unused -> new SharedLoop(key, opener.get()));
        loop.users++;
        return loop;
    }

    private final class SharedLoop implements RemoteLoop {
        private final Object key;
        private final RemoteLoop loop;
        private int users;

        SharedLoop(Object key, RemoteLoop loop) {
            this.key = key;
            this.loop = loop;
        }

        @Override
        public TaskRunner openRunner(int worker, Cancellation cancellation) {
            return loop.openRunner(worker, cancellation);
        }

        @Override
        public void close() {
            synchronized (ExecutorState.this) {
                if (--users > 0) {
                    return;
                }
                loops.remove(key);
            }
            loop.close();
        }
    }
}
