package dev.pcmconsole.services.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import okio.AsyncTimeout;
import org.jspecify.annotations.Nullable;

/**
 * The SOCKS server of one log-in, as {@code ssh -D} opens it. Whoever can connect to it reaches the site's network as
 * this user, so it is a socket in a private folder. Windows' ssh can only listen on a port.
 *
 * @param argument what follows {@code -D}
 */
record Forwarding(
        String argument, SocketAddress address, @Nullable PrivateFolder folder) {
    private static final int REPLY_BYTES = 8;
    private static final byte GRANTED = 90;

    static Forwarding prepare(Map<String, String> environment) throws IOException {
        if (OpenSsh.WINDOWS) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                InetSocketAddress address = new InetSocketAddress(free.getInetAddress(), free.getLocalPort());
                return new Forwarding("localhost:" + address.getPort(), address, null);
            }
        }
        PrivateFolder folder = PrivateFolder.holding("socks", environment);
        return new Forwarding(folder.file().toString(), UnixDomainSocketAddress.of(folder.file()), folder);
    }

    /** A server that stays silent for too long gives an {@link AsynchronousCloseException}. */
    SocketChannel connect(String host, int port, Duration limit) throws IOException {
        SocketChannel socks = SocketChannel.open(address);
        AsyncTimeout timeout = new AsyncTimeout() {
            @Override
            protected void timedOut() {
                TunnelSocket.quietly(socks::close);
            }
        };
        timeout.timeout(limit.toNanos(), TimeUnit.NANOSECONDS);
        timeout.enter();
        try {
            request(socks, host, port);
            return socks;
        } catch (IOException e) {
            socks.close();
            throw e;
        } finally {
            timeout.exit();
        }
    }

    /** Asks for a connection by SOCKS 4a, so that the far end looks the name up. The JDK speaks SOCKS only over TCP. */
    private static void request(SocketChannel socks, String host, int port) throws IOException {
        byte[] name = host.getBytes(UTF_8);
        socks.write(ByteBuffer.allocate(10 + name.length)
                .put(new byte[] {4, 1})
                .putShort((short) port)
                .put(new byte[] {0, 0, 0, 1, 0})
                .put(name)
                .put((byte) 0)
                .flip());
        ByteBuffer reply = ByteBuffer.allocate(REPLY_BYTES);
        while (reply.hasRemaining()) {
            if (socks.read(reply) < 0) {
                throw new EOFException();
            }
        }
        if (reply.get(1) != GRANTED) {
            throw new EOFException();
        }
    }

    void close() {
        if (folder != null) {
            folder.delete();
        }
    }
}
