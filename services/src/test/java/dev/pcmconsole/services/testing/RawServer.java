package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** A server on loopback that sends whatever bytes a test likes, or none, and waits for the client to hang up. */
public final class RawServer implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> accepted = new CopyOnWriteArrayList<>();
    private final AtomicInteger open = new AtomicInteger();

    public interface Script {
        void play(Socket client) throws IOException;
    }

    public RawServer(Script script) throws IOException {
        ThreadFactory threads = Threads.named("raw-server");
        threads.newThread(() -> {
                    try {
                        while (true) {
                            Socket client = listener.accept();
                            open.incrementAndGet();
                            accepted.add(client);
                            threads.newThread(() -> serve(client, script)).start();
                        }
                    } catch (IOException closed) {
                        // The test is over.
                    }
                })
                .start();
    }

    public static RawServer silent() throws IOException {
        return new RawServer(client -> {});
    }

    /** Sends the text and then the end of the stream. */
    public static RawServer saying(String text) throws IOException {
        return new RawServer(client -> {
            client.getOutputStream().write(text.getBytes(UTF_8));
            client.shutdownOutput();
        });
    }

    /** Holds a port without listening on it, so that connections to it are refused. */
    public static Socket refusing() throws IOException {
        Socket holder = new Socket();
        holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return holder;
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int accepted() {
        return accepted.size();
    }

    /** How many clients have not hung up yet. */
    public int open() {
        return open.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : accepted) {
            client.close();
        }
    }

    private void serve(Socket client, Script script) {
        try (client) {
            script.play(client);
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException hungUp) {
            // As good as an orderly end.
        } finally {
            open.decrementAndGet();
        }
    }
}
