package dev.weft.cluster.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.weft.cluster.driver.ClusterClient;
import dev.weft.cluster.node.ClusterNode;
import dev.weft.cluster.node.NodeResources;
import dev.weft.cluster.transport.NodeState;
import dev.weft.cluster.transport.Packet;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.Protocol;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who gets to talk to a node. */
@Timeout(120)
class AdmissionTest {
    @TempDir
    Path folder;

    private final MutualTls tls = new MutualTls(Credential.throwAway());

    private PacketTransport transport(String name) {
        return new PacketTransport(name, "remote", Endpoint.loopback(), tls);
    }

    private static void listen(PacketTransport transport, Consumer<Packet> onPacket) {
        transport.deliverTo(new PacketTransport.Handler() {
            @Override
            public void onPacket(Packet packet) {
                onPacket.accept(packet);
            }

            @Override
            public void onTick() {}
        });
    }

    private static ClusterSettings settings(String text) {
        return new ClusterSettings(ConfigFactory.parseString(text));
    }

    @Test
    void firstUseCreatesAPrivateCredentialAndLaterOnesKeepIt() throws IOException {
        Path file = folder.resolve("new/cluster.pem");
        List<String> log = new ArrayList<>();
        Credential.at(file, log::add);
        String first = Files.readString(file);
        Credential.at(file, log::add);

        assertThat(file).hasContent(first);
        assertThat(log).singleElement().asString().contains(file.toString());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file.getParent().toFile().list()).containsExactly("cluster.pem");

        Files.writeString(file, first.replace("\n", "\r\n"));
        Credential.at(file, log::add);
        Files.writeString(file, first.substring(0, first.length() / 2));
        assertThatThrownBy(() -> Credential.at(file, log::add)).hasMessageContaining("damaged");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        assertThatThrownBy(() -> Credential.at(file, log::add)).hasMessageContaining("other users");
    }

    @Test
    void aClientWithoutTheCertificateFailsInTheHandshake() throws Exception {
        SSLContext credulous = SSLContext.getInstance(Credential.PROTOCOL);
        credulous.init(
                null,
                new TrustManager[] {
                    new X509TrustManager() {
                        @Override
                        public void checkClientTrusted(X509Certificate[] chain, String type) {}

                        @Override
                        public void checkServerTrusted(X509Certificate[] chain, String type) {}

                        @Override
                        public X509Certificate[] getAcceptedIssuers() {
                            return new X509Certificate[0];
                        }
                    }
                },
                null);

        try (PacketTransport node = transport("node")) {
            Endpoint endpoint = Endpoint.of(node.address);
            assertThat(endpoint.host().isLoopbackAddress()).isTrue();
            assertThat(isKeptWaiting(tls.credential().tls(), endpoint)).isTrue();
            assertThat(isKeptWaiting(credulous, endpoint)).isFalse();
        }
    }

    /** An accepted connection stays open and silent. */
    private static boolean isKeptWaiting(SSLContext context, Endpoint endpoint) throws IOException {
        try (Socket socket = context.getSocketFactory().createSocket(endpoint.host(), endpoint.port())) {
            ((SSLSocket) socket).startHandshake();
            socket.setSoTimeout(3000);
            return socket.getInputStream().read() >= 0;
        } catch (SocketTimeoutException e) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Test
    void aNodeOfAnotherVersionIsTurnedAwayByDriversAndByNodes() {
        try (PacketTransport future = transport(ClusterNode.SYSTEM_NAME)) {
            listen(
                    future,
                    hello -> ActorRefResolver.get(future.system)
                            .resolveActorRef(hello.sender() + "/user")
                            .tell(new Packet(
                                    99, Packet.Kind.WELCOME, hello.session(), future.address, new byte[] {-1}, null)));

            assertTurnedAway(future, "protocol version 99");
        }
    }

    @Test
    void aNodeOfAnotherReleaseIsTurnedAwayThoughItSpeaksThisVersion() {
        try (PacketTransport future = transport(ClusterNode.SYSTEM_NAME)) {
            answerAs(
                    new Protocol(Protocol.VERSION, "9.9.9", Protocol.ofThisJvm().arithmetic()), future);

            assertTurnedAway(future, "runs Weft 9.9.9");
        }
    }

    private void assertTurnedAway(PacketTransport other, String reason) {
        ClusterSettings lenient = settings("cluster.allow-other-arithmetic = on");
        try (ClusterClient driver = new ClusterClient(List.of(other.address), lenient, tls, message -> {})) {
            assertThatThrownBy(() -> driver.awaitNodes(Duration.ofMinutes(1), new Cancellation()))
                    .hasMessageContaining(reason);
        }
        try (NodeResources resources = new NodeResources(1, 0, getClass().getClassLoader())) {
            ClusterNode node = new ClusterNode(
                    ClusterNode.SYSTEM_NAME,
                    Endpoint.loopback(),
                    List.of(other.address),
                    lenient,
                    tls,
                    resources,
                    message -> {});
            assertThatThrownBy(node::await).hasMessageContaining(reason);
        }
    }

    private static void answerAs(Protocol protocol, PacketTransport node) {
        NodeState state = new NodeState(
                protocol,
                new NodeState.Member(node.address.toString(), 1, true),
                List.of(),
                1,
                false,
                new NodeState.Load(0, 0, 0, 0, 0));
        listen(node, hello -> node.welcome(hello.sender(), hello.session(), state));
    }

    @Test
    void aNodeWhoseArithmeticDiffersIsRefusedUnlessThatIsAllowed() {
        try (PacketTransport odd = transport(ClusterNode.SYSTEM_NAME)) {
            answerAs(new Protocol(Protocol.VERSION, Protocol.RELEASE, 1), odd);

            try (ClusterClient driver = new ClusterClient(List.of(odd.address), settings(""), tls, message -> {})) {
                assertThatThrownBy(() -> driver.awaitNodes(Duration.ofMinutes(1), new Cancellation()))
                        .hasMessageContaining("other bits");
            }
            try (ClusterClient driver = new ClusterClient(
                    List.of(odd.address), settings("cluster.allow-other-arithmetic = on"), tls, message -> {})) {
                driver.awaitNodes(Duration.ofMinutes(1), new Cancellation());
                assertThat(driver.roster.answering()).hasSize(1);
            }
        }
    }

    @Test
    void namesAWrongSettingOrAddress() {
        assertThatThrownBy(() -> settings("cluster.adresses = []"))
                .hasMessageContaining("no setting weft.cluster.adresses");
        assertThatThrownBy(() -> settings("cluster.node.host = \"0.0.0.0\"").nodeEndpoint())
                .hasMessageContaining("no address by which");
        assertThatThrownBy(() -> settings("cluster.node.threads = 0").threads())
                .hasMessageContaining("node.threads is 0");
        for (String text :
                List.of("", "localhost:x", "localhost:70000", "tcp://localhost:1", "a@localhost", "localhost:1/x")) {
            assertThatThrownBy(() -> Endpoint.parse(text)).hasMessageContaining("not the address");
        }
        assertThat(Endpoint.parse(" 127.0.0.1 ")).hasToString("127.0.0.1:7337");
    }
}
