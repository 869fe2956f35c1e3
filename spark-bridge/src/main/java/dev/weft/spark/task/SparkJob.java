package dev.weft.spark.task;

import dev.weft.runtime.threads.Cancellation;
import dev.weft.spark.context.SparkFaults;
import dev.weft.spark.rpc.DriverRpcServer;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;

/** A running Spark job, with the handler that answers its tasks. */
public final class SparkJob implements AutoCloseable {
    private static final String DESCRIPTION_PROPERTY = "spark.job.description";

    private static final long POLL_MILLIS = 20;

    private final Session session;
    private final DriverRpcServer.Opened handler;
    private final JavaFutureAction<Void> action;

    /** @param description what Spark's UI and listeners show */
    public SparkJob(
            Session session,
            String description,
            DriverRpcServer.Handler answers,
            Supplier<JavaFutureAction<Void>> start) {
        this.session = session;
        handler = session.rpcServer.open(answers);
        JavaSparkContext spark = session.spark;
        String hosts = spark.getLocalProperty(DESCRIPTION_PROPERTY);
        try {
            spark.setLocalProperty(DESCRIPTION_PROPERTY, "weft: " + description);
            spark.setLocalProperty(ExecutorState.HANDLER_PROPERTY, handler.id.toString());
            action = Session.call(start);
        } catch (RuntimeException | Error e) {
            handler.close();
            throw e;
        } finally {
            spark.setLocalProperty(DESCRIPTION_PROPERTY, hosts);
            spark.setLocalProperty(ExecutorState.HANDLER_PROPERTY, null);
        }
    }

    /**
     * Returns whether it has succeeded within the time.
     *
     * @throws ScriptError if it has failed
     */
    public boolean await(long millis) {
        try {
            action.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException | CancellationException e) {
            throw SparkFaults.explain(Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Cancellation.Cancelled();
        }
    }

    /** Waits for its success. */
    public void await(Cancellation cancellation) {
        session.budget().whileIdle(() -> {
            while (!await(POLL_MILLIS)) {
                cancellation.check();
            }
        });
    }

    /** Cancels it if it still runs. */
    @Override
    public void close() {
        try {
            action.cancel(false);
        } finally {
            handler.close();
        }
    }
}
