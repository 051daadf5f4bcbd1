package dev.pcmconsole.services.faults;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLSocket;
import okhttp3.tls.HandshakeCertificates;

/** A port on loopback that passes bytes to a {@link Gate}, and spoils them on demand. With a certificate it speaks TLS. */
final class FaultProxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    final Gate gate;
    final AtomicInteger connections = new AtomicInteger();
    final int port;

    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> forgotten = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile ServerSocket listener;
    private volatile HandshakeCertificates certificate;
    private volatile Fault fault = Fault.NONE;

    FaultProxy(Gate gate, HandshakeCertificates certificate) throws IOException {
        this.gate = gate;
        this.certificate = certificate;
        port = listen(0);
    }

    String url() {
        return "https://127.0.0.1:" + port;
    }

    void present(HandshakeCertificates other) {
        certificate = other;
    }

    void set(Fault next) throws IOException {
        Fault before = fault;
        fault = next;
        gate.fault = next;
        if (next == Fault.REFUSAL) {
            listener.close();
        } else if (before == Fault.REFUSAL) {
            listen(port);
        }
        if (Set.of(Fault.REFUSAL, Fault.RESTART, Fault.CHANGED_CERTIFICATE).contains(next)) {
            endConnections();
        }
    }

    void endConnections() {
        sockets.forEach(FaultProxy::end);
    }

    /** Leaves the open connections dead without ending them, as a router does that has forgotten them. */
    void forgetConnections() {
        forgotten.addAll(sockets);
    }

    @Override
    public void close() {
        end(listener);
        sockets.forEach(FaultProxy::end);
        threads.shutdownNow();
        gate.close();
    }

    private int listen(int wanted) throws IOException {
        ServerSocket opened = new ServerSocket();
        opened.setReuseAddress(true);
        opened.bind(new InetSocketAddress(LOOPBACK, wanted), 256);
        listener = opened;
        inBackground(() -> {
            while (!opened.isClosed()) {
                Socket raw = opened.accept();
                connections.incrementAndGet();
                sockets.add(raw);
                inBackground(() -> serve(raw));
            }
        });
        return opened.getLocalPort();
    }

    private void serve(Socket raw) throws IOException, InterruptedException {
        try (raw;
                Socket server = new Socket(LOOPBACK, gate.port())) {
            raw.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            if (fault == Fault.BLACK_HOLE) {
                raw.getInputStream().transferTo(OutputStream.nullOutputStream());
                return;
            }
            // A listener that is being closed may still accept one connection.
            if (fault == Fault.REFUSAL || (fault == Fault.RESTART && certificate == null)) {
                return;
            }
            Socket client = certificate == null ? raw : secured(raw);
            inBackground(() -> {
                try (server) {
                    client.getInputStream().transferTo(server.getOutputStream());
                }
            });
            byte[] piece = new byte[16_384];
            for (int size = server.getInputStream().read(piece);
                    size > 0;
                    size = server.getInputStream().read(piece)) {
                deliver(Arrays.copyOf(piece, size), client.getOutputStream(), raw);
            }
        } finally {
            sockets.remove(raw);
        }
    }

    private Socket secured(Socket raw) throws IOException {
        SSLSocket client = (SSLSocket) certificate.sslSocketFactory().createSocket(raw, null, raw.getPort(), true);
        client.setUseClientMode(false);
        client.setHandshakeApplicationProtocolSelector((socket, offered) -> gate instanceof GrpcGate ? "h2" : "");
        client.startHandshake();
        return client;
    }

    private void deliver(byte[] piece, OutputStream client, Socket raw) throws IOException, InterruptedException {
        switch (forgotten.contains(raw) ? Fault.BLACK_HOLE : fault) {
            // A stream that has lost bytes cannot go on after the fault.
            case BLACK_HOLE -> forgotten.add(raw);
            case GARBAGE -> {
                new Random(piece.length).nextBytes(piece);
                client.write(piece);
                client.write('\n');
            }
            case SLOW_DRIP -> {
                for (byte drop : piece) {
                    client.write(drop);
                    Thread.sleep(fault == Fault.SLOW_DRIP ? 100 : 0);
                }
            }
            case RESET_IN_MID_REPLY -> {
                boolean body = new String(piece, StandardCharsets.ISO_8859_1).contains("{") || piece.length > 500;
                client.write(piece, 0, body ? piece.length - Math.min(piece.length / 2, 20) : piece.length);
                if (body) {
                    raw.setSoLinger(true, 0);
                    raw.close();
                }
            }
            default -> client.write(piece);
        }
    }

    private interface Errand {
        void run() throws IOException, InterruptedException;
    }

    private void inBackground(Errand errand) {
        threads.execute(() -> {
            try {
                errand.run();
            } catch (IOException | InterruptedException ended) {
                // One side hung up, which is how each errand ends.
            }
        });
    }

    private static void end(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
