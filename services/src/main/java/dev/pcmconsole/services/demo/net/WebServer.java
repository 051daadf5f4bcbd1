package dev.pcmconsole.services.demo.net;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An HTTP server on loopback with one handler. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

    /** Answers one request. */
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    private final HttpServer server;
    private final ExecutorService threads;

    public WebServer(String name, Handler handler) throws IOException {
        // Without this, the JDK's server stalls for 40 ms between the headers and the body of a reply.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(Loopback.anyPort(), 512);
        threads = Loopback.daemonPool(name);
        server.setExecutor(threads);
        server.createContext("/", exchange -> serve(handler, exchange));
        // The dispatcher thread is a daemon only if the thread that starts it is one.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** An exception that leaves here makes the server drop the connection. */
    private static void serve(Handler handler, HttpExchange raw) throws IOException {
        Exchange exchange = new Exchange(raw);
        try {
            handler.handle(exchange);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (RuntimeException e) {
            LOG.warn("The demo failed to answer {}", exchange.path(), e);
            exchange.empty(500);
        }
        raw.close();
    }
}
