package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ProxyServer;
import dev.pcmconsole.services.ssh.Tunnel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import javax.net.SocketFactory;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sockets of one channel. Shutting a channel down does not end a connect or a TLS handshake that hangs. */
final class OwnedSockets extends SocketFactory {
    private static final Logger LOG = LoggerFactory.getLogger(OwnedSockets.class);

    private final Connection connection;
    private final Proxy socks;
    private final @Nullable Tunnel tunnel;
    private final List<Socket> sockets = new ArrayList<>();
    private boolean closed;

    /** gRPC speaks to an HTTP proxy by itself, but knows nothing of SOCKS. */
    OwnedSockets(Connection connection, @Nullable ProxyServer proxy, @Nullable Tunnel tunnel) {
        this.tunnel = tunnel;
        this.connection = connection;
        socks = proxy != null && proxy.type() == Proxy.Type.SOCKS ? proxy.toProxy() : Proxy.NO_PROXY;
    }

    synchronized void close() {
        closed = true;
        for (Socket socket : sockets) {
            try {
                socket.close();
            } catch (IOException e) {
                LOG.debug("A socket did not close cleanly", e);
            }
        }
    }

    @Override
    public synchronized Socket createSocket() throws IOException {
        if (closed) {
            throw new SocketException("Socket closed");
        }
        Socket socket = tunnel == null ? new Socket(socks) : tunnel.createSocket();
        sockets.add(socket);
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return connect(new InetSocketAddress(host, port), null);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return connect(new InetSocketAddress(host, port), null);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return connect(new InetSocketAddress(host, port), new InetSocketAddress(local, localPort));
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return connect(new InetSocketAddress(host, port), new InetSocketAddress(local, localPort));
    }

    private Socket connect(InetSocketAddress remote, @Nullable InetSocketAddress local) throws IOException {
        Socket socket = createSocket();
        socket.bind(local);
        HttpUrl server = connection.endpoint();
        socket.connect(
                tunnel != null || socks.type() == Proxy.Type.SOCKS
                        ? InetSocketAddress.createUnresolved(server.host(), server.port())
                        : remote,
                (int) Math.min(Integer.MAX_VALUE, connection.timeout().toMillis()));
        return socket;
    }
}
