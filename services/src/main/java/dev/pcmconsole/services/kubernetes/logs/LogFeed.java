package dev.pcmconsole.services.kubernetes.logs;

import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Reads the end of a container's log, and then follows it, also into the container's next run. */
final class LogFeed implements Logs.Feed {
    static final int TAIL = 10_000;
    private static final int LONGEST_PIECE = 1 << 16;
    private static final Duration FOLLOWING = Duration.ofMillis(250);
    private static final Duration ENDED = Duration.ofSeconds(3);
    /** A call that has been silent this long is ended, and made again unless the feed has been closed. */
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private final ApiServer server;
    private final LogName log;
    private final LogLines lines = new LogLines();
    private final AtomicReference<@Nullable SourceException> failure = new AtomicReference<>();
    private boolean begun;
    private volatile boolean following;
    private volatile boolean ended;
    private volatile boolean closed;

    LogFeed(ApiServer server, LogName log) {
        this.server = server;
        this.log = log;
    }

    @Override
    public Logs.Chunk next() throws SourceException {
        if (!begun) {
            server.get(
                    log.path(server),
                    log.query(Map.of("timestamps", "true", "tailLines", String.valueOf(TAIL + 1))),
                    this::read);
            begun = true;
            if (lines.size() > TAIL) {
                lines.dropFirst();
            }
        }
        SourceException failed = failure.getAndSet(null);
        if (failed != null) {
            throw failed;
        }
        Logs.Chunk chunk = lines.take();
        if (!following && !closed && !log.previous()) {
            following = true;
            Threads.named("log").newThread(this::follow).start();
        }
        return chunk;
    }

    @Override
    public Duration rest() {
        return ended || log.previous() ? ENDED : FOLLOWING;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void follow() {
        Map<String, String> query = new HashMap<>(lines.resume());
        query.putAll(Map.of("timestamps", "true", "follow", "true"));
        try {
            server.follow(log.path(server), log.query(query), SILENCE, reply -> {
                try {
                    return read(reply);
                } catch (SocketTimeoutException quiet) {
                    return true;
                }
            });
        } catch (SourceException e) {
            failure.set(e);
        } finally {
            ended = true;
            following = false;
        }
    }

    private boolean read(Reply reply) throws IOException, SourceException {
        BufferedSource body = Refusal.unless(reply).source();
        while (!closed && !body.exhausted()) {
            long end = body.indexOf((byte) '\n', 0, LONGEST_PIECE);
            lines.add(body.readUtf8(
                    end >= 0
                            ? end + 1
                            : Math.min(LONGEST_PIECE, body.getBuffer().size())));
            ended = false;
        }
        return true;
    }
}
