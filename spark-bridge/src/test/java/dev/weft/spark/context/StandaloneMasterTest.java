package dev.weft.spark.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.rpc.RpcEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;

class StandaloneMasterTest {
    private static SparkConf secured(String secret, boolean encrypted) {
        return new SparkConf(false)
                .set("spark.authenticate", "true")
                .set("spark.authenticate.secret", secret)
                .set("spark.network.crypto.enabled", String.valueOf(encrypted));
    }

    private static String vacantAddress() throws IOException {
        try (ServerSocket listening = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            return "127.0.0.1:" + listening.getLocalPort();
        }
    }

    private static void assertRefused(SparkConf conf, String master, String message) {
        assertThatThrownBy(() -> StandaloneMaster.requireAccess(conf.setMaster(master)))
                .isInstanceOfSatisfying(
                        ScriptError.class,
                        error -> assertThat(error.render()).contains(message).doesNotContain("hush"));
    }

    @Test
    void saysAtOnceThatNothingListens() throws IOException {
        String master = "spark://" + vacantAddress();

        assertRefused(new SparkConf(false), master, "no Spark master answers at " + master);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheMastersSecretGetsIn(boolean encrypted) throws IOException, InterruptedException {
        // An embedded Spark leaves its secret with the JVM's user, and that one would be used on both sides.
        UserGroupInformation.createRemoteUser("weft").doAs((PrivilegedExceptionAction<Boolean>) () -> {
            checkSecrets(encrypted);
            return true;
        });
    }

    private static void checkSecrets(boolean encrypted) throws IOException {
        SparkConf conf = secured("hush", encrypted);
        RpcEnv server = RpcEnv.create(
                Master.SYSTEM_NAME(),
                "127.0.0.1",
                0,
                conf,
                new SecurityManager(conf, Option.empty(), SecurityManager.$lessinit$greater$default$3()),
                false);
        try {
            server.setupEndpoint(Master.ENDPOINT_NAME(), () -> server);
            String master =
                    "spark://" + vacantAddress() + "," + server.address().hostPort();

            assertThatCode(() -> StandaloneMaster.requireAccess(
                            secured("hush", encrypted).setMaster(master)))
                    .doesNotThrowAnyException();
            assertRefused(secured("hush!", encrypted), master, "refused the connection, which was made with a secret");
            assertRefused(new SparkConf(false), master, "refused the connection, which was made without a secret");
            assertRefused(secured("", encrypted), master, "spark.authenticate.secret is not set");
        } finally {
            server.shutdown();
        }
    }
}
