package dev.pcmconsole.services.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** An HTTP reply whose body is still on the wire. */
public final class Reply {
    private static final int EXCERPT_BYTES = 4096;

    private final Response response;
    private final ReplyLimits limits;
    private final Trace.@Nullable Call traced;

    Reply(Response response, ReplyLimits limits, Trace.@Nullable Call traced) {
        this.traced = traced;
        this.response = response;
        this.limits = limits;
    }

    /** Says which keys the reader looks for, so that a report can mark those that a successful reply lacks or adds. */
    public Reply expecting(Expected keys) {
        if (traced != null && successful()) {
            traced.expect(keys);
        }
        return this;
    }

    public int status() {
        return response.code();
    }

    /** The time by the server's clock, to the second. */
    public Optional<Instant> date() {
        return Optional.ofNullable(response.headers().getInstant("Date"));
    }

    public boolean successful() {
        return response.isSuccessful();
    }

    /** Whether the body begins as JSON does. Proxies and servers mislabel both ways, so the content type cannot say. */
    public boolean isJson() throws IOException {
        BufferedSource ahead = response.body().source().peek();
        for (int i = 0; i < EXCERPT_BYTES && !ahead.exhausted(); i++) {
            byte next = ahead.readByte();
            if (next > ' ') {
                return next == '{' || next == '[';
            }
        }
        return false;
    }

    /** The body as a stream of tokens. A body that is not JSON fails as {@link #unexpected}. */
    public JsonParser json() throws IOException, SourceException {
        if (!isJson()) {
            throw unexpected();
        }
        return Json.parser(new Bounded(response.body().byteStream(), limits.bytes()));
    }

    /** For a reader that takes a list out of {@link #json} record by record. */
    public RecordCount count() {
        return limits.count(response.request().url().encodedPath());
    }

    /** The whole body, for replies that are known to be small. */
    public JsonNode tree() throws IOException, SourceException {
        try (JsonParser parser = json()) {
            return Json.MAPPER.readTree(parser);
        }
    }

    /** The body as it arrives, with no bound: the reader sets its own. */
    public BufferedSource source() {
        return response.body().source();
    }

    /** The start of the body on one line, masked. */
    public String excerpt() throws IOException {
        return Masking.excerpt(response.peekBody(EXCERPT_BYTES).string());
    }

    /** The failure that this reply is, for a source that cannot explain it better. */
    public SourceException unexpected() throws IOException {
        String path = response.request().url().encodedPath();
        String excerpt = excerpt();
        boolean page =
                excerpt.startsWith("<") || response.header("Content-Type", "").contains("html");
        if (status() == 401 || status() == 403) {
            return SourceException.unauthorized(Message.of("source.refusedCredentials", status()));
        }
        if (response.isRedirect()) {
            String target = String.valueOf(response.header("Location")).replaceFirst("\\?.*", "");
            return SourceException.error(Message.of("source.redirected", target));
        }
        // nginx completes the handshake, and refuses the certificate on an error page.
        if (status() == 400 && excerpt.matches(".*(No required SSL certificate|The SSL certificate error).*")) {
            HttpUrl url = response.request().url();
            return SourceException.error(
                    Message.of("source.tls.clientAlert", url.host() + ":" + url.port(), "HTTP 400"));
        }
        if (page) {
            return SourceException.error(Message.of("source.html", path, status()));
        }
        if (excerpt.isEmpty()) {
            return SourceException.error(Message.of("source.emptyReply", path, status()));
        }
        return SourceException.error(Message.of("source.unexpectedReply", path, status(), excerpt));
    }

    static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1;
    }

    private static final class Bounded extends FilterInputStream {
        private long left;

        Bounded(InputStream in, long limit) {
            super(in);
            left = limit;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            left -= Math.max(0, count);
            if (left < 0) {
                throw new TooLarge();
            }
            return count;
        }
    }
}
