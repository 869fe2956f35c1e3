package dev.weft.spark.driver;

import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.loop.remote.Offer;
import dev.weft.runtime.ScriptError;
import dev.weft.spark.SparkHost;
import dev.weft.spark.context.OwnContext;
import dev.weft.spark.context.Settings;
import dev.weft.spark.task.Session;
import org.apache.spark.api.java.JavaSparkContext;

/** The service by which an engine finds this module. */
public final class SparkProvider implements RemoteProvider {
    @Override
    public String module() {
        return BackendModule.SPARK.name();
    }

    @Override
    public Offer offer(Driver driver) {
        JavaSparkContext hosts = SparkHost.among(driver.hostObjects());
        return hosts != null
                ? Offers.of(hosts.sc())
                : Offers.beforeStart(OwnContext.configure(Settings.of(driver.settings())));
    }

    @Override
    public Connection connect(Driver driver) {
        Settings settings = Settings.of(driver.settings());
        // Both take a while to start.
        driver.actors().start();
        try {
            return Session.call(() -> {
                JavaSparkContext hosts = SparkHost.among(driver.hostObjects());
                return new SparkBridge(
                        new Session(driver, hosts != null ? hosts : OwnContext.start(settings), settings),
                        hosts == null);
            });
        } catch (NoClassDefFoundError e) {
            throw new ScriptError(
                    "this mode needs Spark, which is not on the class path (" + e.getMessage() + ")",
                    "add the dependency org.apache.spark:spark-core_2.13, or use the local mode");
        }
    }
}
