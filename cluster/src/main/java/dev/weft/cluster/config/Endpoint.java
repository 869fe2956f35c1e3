package dev.weft.cluster.config;

import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import org.apache.pekko.actor.Address;

/** Where a node or a driver listens. Names are resolved, since Pekko drops what is addressed to another spelling. */
public record Endpoint(InetAddress host, int port) {
    static final int HIGHEST_PORT = 65_535;

    public static Endpoint parse(String text) {
        try {
            URI uri = new URI("weft://" + text.strip()).parseServerAuthority();
            if (uri.getHost() != null
                    && uri.getPort() != 0
                    && uri.getPort() <= HIGHEST_PORT
                    && uri.getUserInfo() == null
                    && text.strip().equals(uri.getRawAuthority())) {
                return of(uri.getHost(), uri.getPort() < 0 ? ClusterSettings.DEFAULT_PORT : uri.getPort());
            }
            throw notAnAddress(text);
        } catch (URISyntaxException e) {
            throw notAnAddress(text);
        }
    }

    private static ScriptError notAnAddress(String text) {
        return new ScriptError("'" + text + "' is not the address of a node", "write host:port, as in 127.0.0.1:7337");
    }

    static Endpoint of(String name, int port) {
        InetAddress host;
        try {
            host = InetAddress.getByName(name);
        } catch (UnknownHostException e) {
            throw new ScriptError("the host " + name + " is unknown", "check its spelling, or give its IP address");
        }
        if (host.isAnyLocalAddress()) {
            throw new ScriptError(
                    name + " is no address by which one machine can reach another",
                    "give the machine's own IP address or name");
        }
        return new Endpoint(host, port);
    }

    public static Endpoint of(Address address) {
        return of(address.getHost().orElseThrow(), address.getPort().orElseThrow());
    }

    public static Endpoint loopback() {
        return new Endpoint(InetAddress.getLoopbackAddress(), 0);
    }

    /** This machine's address on the way there. Connecting a datagram socket sends nothing. */
    InetAddress routeFromHere() {
        if (host.isLoopbackAddress()) {
            return InetAddress.getLoopbackAddress();
        }
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.connect(host, port);
            return socket.getLocalAddress();
        } catch (IOException | UncheckedIOException e) {
            throw new ScriptError("there is no route to " + this, "check the address and this machine's network");
        }
    }

    public String hostText() {
        return host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
    }

    public Address in(String systemName) {
        return new Address("pekko", systemName, hostText(), port);
    }

    @Override
    public String toString() {
        return hostText() + ":" + port;
    }
}
