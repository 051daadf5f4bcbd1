package dev.pcmconsole.services.kubernetes.mirror;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one list up to date: it reads it in pages, and then watches it. If the watch breaks, a later round loads the
 * list again.
 */
final class WatchedList<T> {
    private static final String PAGE = "500";
    private static final int MOST_PAGES = 2500;
    private static final int LIST_TRIES = 3;
    /** The server ends a watch after this time. One that outlasts it has lost its connection unnoticed. */
    private static final Duration WATCH = Duration.ofSeconds(60);

    private static final Duration SHORTEST_WATCH = Duration.ofSeconds(1);

    private final ApiServer server;
    private final Query<T> query;
    private final Duration timeout;
    private volatile Store<T> store;
    private volatile @Nullable SourceException failure;
    private volatile boolean mayWatch = true;
    private volatile @Nullable Watch watch;
    /** Until its first listing has ended, the {@code namespace/name} that the pages have come to. Servers list in that order. */
    private volatile @Nullable String reached = "";

    WatchedList(ApiServer server, Query<T> query, Duration timeout) {
        this.server = server;
        this.query = query;
        this.timeout = timeout;
        store = new Store<>(query);
    }

    Query<T> query() {
        return query;
    }

    Store<T> store() {
        return store;
    }

    /** Why the last listing failed. */
    @Nullable
    SourceException failure() {
        return failure;
    }

    boolean mayWatch() {
        return mayWatch;
    }

    boolean watching() {
        Watch current = watch;
        return current != null && !current.ended;
    }

    /** It was watching, and is not any more. */
    boolean broken() {
        Watch current = watch;
        return current != null && current.ended && mayWatch;
    }

    /** Whether its first listing has yet to give a page or to fail. */
    boolean untouched() {
        return "".equals(reached);
    }

    /**
     * A test of whether the records so far include all those of a given namespace whose names begin with a given text.
     */
    BiPredicate<String, String> covered() {
        String last = reached;
        return (namespace, name) -> {
            if (last == null
                    || !(query.namespace().isEmpty() || query.namespace().equals(namespace))) {
                return true;
            }
            String key = namespace + "/" + name;
            return key.compareTo(last) < 0 && !last.startsWith(key);
        };
    }

    /**
     * Lists, and then watches if a listener is given. If listing fails, the last records stay.
     *
     * @param paged is run after each page of the first listing but its last, whose records the store then has
     */
    void load(@Nullable Runnable changed, Runnable paged) {
        stop();
        try {
            server.apiVersion(query.needs());
            String path = server.path(query.kind(), query.namespace());
            String version = list(path, LIST_TRIES, paged);
            failure = null;
            if (changed != null) {
                Watch started = new Watch(path, version, changed);
                watch = started;
                Threads.named("watch-" + query.kind().resource())
                        .newThread(started::run)
                        .start();
            }
        } catch (SourceException e) {
            if (reached != null || Refusal.is(e, 403) || Refusal.is(e, 404)) {
                store = new Store<>(query);
            }
            failure = e;
        } finally {
            reached = null;
        }
    }

    /** Marks the watch as ended. Its HTTP call is cancelled when the server is disconnected. */
    void stop() {
        Watch current = watch;
        watch = null;
        if (current != null) {
            current.ended = true;
        }
    }

    private String list(String path, int tries, Runnable paged) throws SourceException {
        Store<T> fresh = new Store<>(query);
        Consumer<JsonNode> counted = server.limits().count(path).before(fresh::put);
        String next = "";
        for (int pages = 1; ; pages++) {
            JsonNode page;
            try {
                page = server.list(
                        path,
                        query.with(next.isEmpty() ? Map.of("limit", PAGE) : Map.of("limit", PAGE, "continue", next)),
                        query.metadataOnly(),
                        reply -> {
                            try (JsonParser parser = Refusal.unless(reply)
                                    .expecting(ListKeys.of(query.kind(), query.metadataOnly()))
                                    .json()) {
                                return ObjectStream.page(parser, counted);
                            }
                        });
            } catch (Refusal e) {
                if (Refusal.is(e, 410) && tries > 1) {
                    return list(path, tries - 1, paged);
                }
                throw e;
            }
            String after = page.path("continue").asText("");
            if (after.isEmpty()) {
                store = fresh;
                return page.path("resourceVersion").asText();
            }
            if (after.equals(next)) {
                throw SourceException.error(Message.of("kubernetes.samePage"));
            }
            if (pages == MOST_PAGES) {
                throw SourceException.error(Message.of("kubernetes.tooManyPages", MOST_PAGES));
            }
            next = after;
            if (reached != null) {
                store = fresh;
                reached = fresh.lastKey();
                paged.run();
            }
        }
    }

    private final class Watch {
        private final Store<T> target = store;
        /** A watch that has brought this many more objects gives way to a listing, which counts them. */
        private final int mostHeld = target.size() + server.limits().records() / 10;

        private final String path;
        private final Runnable changed;
        private String version;
        private volatile boolean ended;

        Watch(String path, String version, Runnable changed) {
            this.path = path;
            this.version = version;
            this.changed = changed;
        }

        void run() {
            try {
                boolean worthRenewing = true;
                while (!ended && worthRenewing) {
                    long began = System.nanoTime();
                    String before = version;
                    server.follow(
                            path,
                            query.with(Map.of(
                                    "watch",
                                    "true",
                                    "allowWatchBookmarks",
                                    "true",
                                    "resourceVersion",
                                    version,
                                    "timeoutSeconds",
                                    String.valueOf(WATCH.toSeconds()))),
                            query.metadataOnly(),
                            WATCH.plus(timeout),
                            this::read);
                    // A server that ends each watch at once must not be asked in a tight loop.
                    worthRenewing = !version.equals(before) || System.nanoTime() - began > SHORTEST_WATCH.toNanos();
                }
            } catch (SourceException e) {
                mayWatch = !Refusal.is(e, 403);
            } finally {
                boolean wanted = !ended && mayWatch;
                ended = true;
                if (wanted) {
                    changed.run();
                }
            }
        }

        private boolean read(Reply reply) throws IOException, SourceException {
            InputStream body = Refusal.unless(reply).source().inputStream();
            mayWatch = true;
            try (JsonParser parser = Json.parser(body)) {
                while (!ended && parser.nextToken() != null) {
                    apply(ObjectStream.object(parser));
                }
            }
            return true;
        }

        private void apply(JsonNode event) throws SourceException {
            JsonNode object = event.path("object");
            boolean matters = switch (event.path("type").asText()) {
                case "ADDED", "MODIFIED" -> target.put(object);
                case "DELETED" -> target.remove(object);
                case "BOOKMARK" -> false;
                default ->
                    throw new Refusal(
                            object.path("code").asInt(), object.path("message").asText());
            };
            if (target.size() > mostHeld) {
                throw SourceException.error(Message.of("source.tooManyRecords", path, mostHeld));
            }
            version = object.at("/metadata/resourceVersion").asText(version);
            if (matters) {
                changed.run();
            }
        }
    }
}
