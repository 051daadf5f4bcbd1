package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okio.BufferedSink;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** An HTTP and SOCKS 5 proxy on loopback. Whatever server a client asks for, it connects to one port on loopback. */
public final class TestProxy implements AutoCloseable {
    /** The head of the first request on each connection, or {@code SOCKS host:port}. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    private final int target;
    private final RawServer server = new RawServer(this::serve);
    private volatile @Nullable Integer refusal;

    public TestProxy(int target) throws IOException {
        this.target = target;
    }

    public String address() {
        return "127.0.0.1:" + server.port();
    }

    public void refuseWith(int status) {
        refusal = status;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void serve(Socket client) throws IOException {
        BufferedSource in = Okio.buffer(Okio.source(client.getInputStream()));
        BufferedSink out = Okio.buffer(Okio.sink(client.getOutputStream()));
        String forwarded = "";
        if (in.peek().readByte() == 5) {
            acceptSocks(in, out);
        } else {
            String head = in.readUtf8(in.indexOf(ByteString.encodeUtf8("\r\n\r\n")) + 4);
            asked.add(head);
            if (refusal != null) {
                out.writeUtf8("HTTP/1.1 " + refusal + " No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                        .flush();
                client.shutdownOutput();
                return;
            }
            if (head.startsWith("CONNECT")) {
                out.writeUtf8("HTTP/1.1 200 OK\r\n\r\n").flush();
            } else {
                forwarded = head.replaceFirst(" http://[^/]+", " ");
            }
        }
        try (Socket upstream = new Socket(InetAddress.getLoopbackAddress(), target)) {
            upstream.getOutputStream().write(forwarded.getBytes(UTF_8));
            Threads.named("test-proxy")
                    .newThread(() -> sendBack(upstream, client))
                    .start();
            in.inputStream().transferTo(upstream.getOutputStream());
        }
    }

    private void acceptSocks(BufferedSource in, BufferedSink out) throws IOException {
        in.skip(1);
        in.skip(in.readByte());
        out.write(new byte[] {5, 0}).flush();
        in.skip(4);
        asked.add("SOCKS " + in.readUtf8(in.readByte()) + ":" + in.readShort());
        out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0}).flush();
    }

    private static void sendBack(Socket upstream, Socket client) {
        try {
            upstream.getInputStream().transferTo(client.getOutputStream());
            client.shutdownOutput();
        } catch (IOException hungUp) {
            // As good as an orderly end.
        }
    }
}
