package dev.pcmconsole.services.demo.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One HTTP request, and the means to answer it. */
public final class Exchange {
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final JsonFactory JSON = new JsonFactory();

    private final HttpExchange raw;
    private final byte[] body;
    private boolean cut;

    Exchange(HttpExchange raw) throws IOException {
        this.raw = raw;
        body = raw.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        raw.getRequestBody().transferTo(OutputStream.nullOutputStream());
    }

    public String method() {
        return raw.getRequestMethod();
    }

    /** The path as it was sent, still percent-encoded. */
    public String path() {
        return raw.getRequestURI().getRawPath();
    }

    /** The method, path and query, as in the request line. */
    String line() {
        String query = raw.getRequestURI().getRawQuery();
        return method() + " " + path() + (query == null ? "" : "?" + query);
    }

    /** The decoded parts of the path. */
    public List<String> segments() {
        return Arrays.stream(path().substring(1).split("/", -1))
                .map(part -> URLDecoder.decode(part.replace("+", "%2B"), UTF_8))
                .toList();
    }

    /** A request header, or the empty string. */
    public String header(String name) {
        return requireNonNullElse(raw.getRequestHeaders().getFirst(name), "");
    }

    public boolean bodyTooLarge() {
        return body.length > MAX_BODY_BYTES;
    }

    public String body() {
        return new String(body, UTF_8);
    }

    /** Every value that the form body and the query give to a parameter, leaving out empty ones. */
    public List<String> parameters(String name) {
        String query = requireNonNullElse(raw.getRequestURI().getRawQuery(), "");
        boolean form = header("Content-Type").startsWith("application/x-www-form-urlencoded");
        return Arrays.stream((form ? body() + "&" + query : query).split("&", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2 && !pair[1].isEmpty())
                .filter(pair -> URLDecoder.decode(pair[0], UTF_8).equals(name))
                .map(pair -> URLDecoder.decode(pair[1], UTF_8))
                .toList();
    }

    public Optional<String> parameter(String name) {
        return parameters(name).stream().findFirst();
    }

    /** Makes the coming answer drop the connection instead. */
    void cutBeforeAnswer() {
        cut = true;
    }

    public void methodNotAllowed(String allowed) throws IOException {
        raw.getResponseHeaders().set("Allow", allowed);
        empty(405);
    }

    public void empty(int status) throws IOException {
        begin(status, -1);
    }

    public void text(int status, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        raw.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
        begin(status, bytes.length);
        raw.getResponseBody().write(bytes);
    }

    /** Streams a JSON object with the given fields, so that a large reply is never held whole. */
    public void json(int status, Consumer<JsonOut> fields) throws IOException {
        raw.getResponseHeaders().set("Content-Type", "application/json");
        begin(status, 0);
        try (JsonGenerator generator = JSON.createGenerator(raw.getResponseBody())) {
            JsonOut out = new JsonOut(generator);
            out.object(() -> fields.accept(out));
        }
    }

    /** Begins a reply of no stated length. What is written leaves when it is flushed. */
    public Writer stream(int status, String contentType) throws IOException {
        raw.getResponseHeaders().set("Content-Type", contentType);
        begin(status, 0);
        return new OutputStreamWriter(raw.getResponseBody(), UTF_8);
    }

    private void begin(int status, long length) throws IOException {
        if (cut) {
            throw new IOException("The connection is dropped on purpose");
        }
        raw.sendResponseHeaders(status, length);
    }
}
