package dev.weft.cluster.config;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.apache.pekko.remote.artery.tcp.SSLEngineProvider;
import scala.Option;

/** Connections on which both sides prove that they hold the credential, before a byte of Pekko's or Weft's passes. */
public record MutualTls(Credential credential) implements SSLEngineProvider {
    private static final int KNOCK_MILLIS = 3000;

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        SSLEngine engine = engine(false);
        engine.setNeedClientAuth(true);
        return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return engine(true);
    }

    private SSLEngine engine(boolean client) {
        SSLEngine engine = credential.tls().createSSLEngine();
        engine.setUseClientMode(client);
        engine.setEnabledProtocols(new String[] {Credential.PROTOCOL});
        engine.setEnabledCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
        return engine;
    }

    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return Option.empty();
    }

    /**
     * Finds out why a node does not answer, which Pekko does not tell.
     *
     * @throws ScriptError if it has another credential, since waiting will not help then
     */
    public String diagnose(Endpoint node) {
        try (SSLSocket socket = (SSLSocket) credential.tls().getSocketFactory().createSocket()) {
            socket.connect(new InetSocketAddress(node.host(), node.port()), KNOCK_MILLIS);
            socket.setSoTimeout(KNOCK_MILLIS);
            socket.startHandshake();
            return node
                    + " takes connections but sends no reply: it may know itself by another address, or be unable to connect back";
        } catch (IOException e) {
            if (e instanceof SSLHandshakeException && e.getCause() instanceof GeneralSecurityException) {
                throw new ScriptError(
                        node + " does not hold the credential " + credential.origin(),
                        "copy that file from the machine where the cluster's first node was started");
            }
            return node
                    + (e instanceof SocketTimeoutException
                            ? " does not respond"
                            : " is no running node (" + e.getMessage() + ")");
        }
    }
}
