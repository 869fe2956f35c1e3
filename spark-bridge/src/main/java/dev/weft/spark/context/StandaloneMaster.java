package dev.weft.spark.context;

import dev.weft.runtime.ScriptError;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointNotFoundException;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.util.Utils;
import scala.Option;

/** Calls a {@code spark://} master before a context does, which would go on trying for a minute and not say what it met. */
final class StandaloneMaster {
    static final String SCHEME = "spark://";

    private static final String SECRET = "spark.authenticate.secret";
    private static final String WHERE = "in conf/spark.conf or in Spark's spark-defaults.conf";

    private StandaloneMaster() {}

    /** Of several masters, one is enough. */
    static void requireAccess(SparkConf conf) {
        String masters = conf.get("spark.master");
        if (!masters.startsWith(SCHEME)) {
            return;
        }
        SecurityManager security =
                new SecurityManager(conf, Option.empty(), SecurityManager.$lessinit$greater$default$3());
        if (security.isAuthenticationEnabled() && conf.get(SECRET, "").isEmpty()) {
            throw new ScriptError(
                    "spark.authenticate is on, but " + SECRET + " is not set", "give the cluster's secret, " + WHERE);
        }
        SparkConf impatient = conf.clone().setIfMissing("spark.rpc.lookupTimeout", "30s");
        // A client listens nowhere.
        RpcEnv client = RpcEnv.create("weft", "localhost", 0, impatient, security, true);
        try {
            List<String> silent = new ArrayList<>();
            ScriptError refusal = null;
            for (String master : Utils.parseStandaloneMasterUrls(masters)) {
                RpcAddress address = RpcAddress.fromSparkURL(master);
                try {
                    client.setupEndpointRef(address, Master.ENDPOINT_NAME());
                    return;
                } catch (Exception e) {
                    // Scala throws checked exceptions without declaring them.
                    Throwable cause = SparkFaults.rootOf(e);
                    if (isSilence(cause)) {
                        silent.add(master + " ("
                                + (cause instanceof UnknownHostException ? "unknown host" : cause.getMessage()) + ")");
                    } else {
                        refusal = refusal(master, cause, security.isAuthenticationEnabled());
                    }
                }
            }
            throw refusal != null
                    ? refusal
                    : new ScriptError(
                            "no Spark master answers at " + String.join(" or ", silent),
                            "start it, and give the address that its log and its web page show");
        } finally {
            client.shutdown();
        }
    }

    private static boolean isSilence(Throwable cause) {
        return cause instanceof ConnectException
                || cause instanceof NoRouteToHostException
                || cause instanceof UnknownHostException
                || cause instanceof TimeoutException
                || cause instanceof RpcEndpointNotFoundException;
    }

    /** A master does not tell a stranger what was wrong. Mostly it only hangs up. */
    private static ScriptError refusal(String master, Throwable cause, boolean authenticates) {
        return new ScriptError(
                "Spark's master " + master + " has refused the connection, which was made "
                        + (authenticates ? "with" : "without") + " a secret",
                "check its port, and give spark.authenticate, " + SECRET
                        + " and spark.network.crypto.enabled the cluster's values, " + WHERE,
                cause);
    }
}
