package dev.pcmconsole.services.faults;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A port on loopback that passes a PostgreSQL client's bytes on to another, until it is cut off. */
final class PostgresRelay implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int TLS_REQUEST_BYTES = 8;

    private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);
    private final int target;
    private final boolean agreesToTls;

    /** With {@code agreesToTls}, it answers the client's request for TLS itself, so that the target can be a {@link FaultProxy}. */
    PostgresRelay(int target, boolean agreesToTls) throws IOException {
        this.target = target;
        this.agreesToTls = agreesToTls;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                sockets.add(client);
                inBackground(() -> serve(client));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** After that many more bytes from its clients, nothing passes either way, not even the end of a connection. */
    void cutOffAfter(long bytes) {
        allowance.set(bytes);
    }

    /** New connections work again. */
    void mend() {
        allowance.set(Long.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private Object serve(Socket client) throws IOException {
        Socket server = new Socket();
        sockets.add(server);
        try {
            server.connect(new InetSocketAddress(LOOPBACK, target));
        } catch (ConnectException refused) {
            client.close();
            throw refused;
        }
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        if (agreesToTls) {
            client.getInputStream().skipNBytes(TLS_REQUEST_BYTES);
            client.getOutputStream().write('S');
        }
        inBackground(() -> pass(server, client, false));
        return pass(client, server, true);
    }

    private boolean pass(Socket from, Socket to, boolean counted) throws IOException {
        byte[] piece = new byte[4096];
        boolean whole = true;
        try {
            for (int size = from.getInputStream().read(piece);
                    size > 0;
                    size = from.getInputStream().read(piece)) {
                whole &= allowance.addAndGet(counted ? -size : 0) > 0;
                to.getOutputStream().write(piece, 0, whole ? size : 0);
            }
        } finally {
            if (whole && allowance.get() > 0) {
                to.close();
            }
        }
        return whole;
    }

    /** Each ends when one side hangs up. */
    private void inBackground(Callable<?> errand) {
        var unused = threads.submit(errand);
    }
}
