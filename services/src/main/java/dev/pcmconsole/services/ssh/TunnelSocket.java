package dev.pcmconsole.services.ssh;

import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A socket whose connection is made from the far end of a log-in. HTTP and TLS need a real {@link Socket}, and the JDK has
 * none for the Unix socket of ssh. So this is one end of a loopback connection, whose other end is copied to and from ssh.
 */
final class TunnelSocket extends Socket {
    private static final Logger LOG = LoggerFactory.getLogger(TunnelSocket.class);
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("tunnel"));
    private static final int BUFFER_BYTES = 32 << 10;

    private final Shell shell;

    TunnelSocket(Shell shell) {
        this.shell = shell;
    }

    /** Only the name and the port of {@code server} count. The connection's own timeout applies. */
    @Override
    public void connect(SocketAddress server, int timeout) throws IOException {
        InetSocketAddress named = (InetSocketAddress) server;
        SocketChannel far = shell.forward(named.getHostString(), named.getPort());
        try (ServerSocketChannel once = ServerSocketChannel.open()) {
            once.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            super.connect(once.getLocalAddress(), timeout);
            SocketChannel near = once.accept();
            if (!near.getRemoteAddress().equals(getLocalSocketAddress())) {
                near.close();
                throw new SocketException("Another program connected first");
            }
            near.setOption(StandardSocketOptions.TCP_NODELAY, true);
            THREADS.execute(() -> {
                copy(near, far);
                quietly(far::close);
                quietly(near::close);
            });
            THREADS.execute(() -> {
                copy(far, near);
                // Closing it instead could discard the end of a reply that has not been read yet.
                quietly(near::shutdownOutput);
            });
        } catch (IOException e) {
            far.close();
            throw e;
        }
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        quietly(() -> {
            while (from.read(buffer.clear()) >= 0) {
                buffer.flip();
                while (buffer.hasRemaining()) {
                    to.write(buffer);
                }
            }
        });
    }

    interface Step {
        void run() throws IOException;
    }

    static void quietly(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            LOG.debug("A tunnelled connection has ended, which its user reports", e);
        }
    }
}
