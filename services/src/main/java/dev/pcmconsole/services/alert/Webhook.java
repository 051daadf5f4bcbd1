package dev.pcmconsole.services.alert;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.http.Proxies;
import dev.pcmconsole.services.secret.SecretReader;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Posts each step of an alert as JSON, in order. A post that fails is tried again, so a receiver may get one twice. */
public final class Webhook implements AutoCloseable {
    static final int VERSION = 1;
    private static final int MOST_WAITING = 1000;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LAST_RETRY = Duration.ofMinutes(5);

    private final Supplier<Operations> settings;
    private final SecretReader secrets;
    private final Proxies proxies;
    private final Scheduler scheduler;
    private final Function<Message, String> words;
    private final Deque<String> waiting = new ArrayDeque<>();
    private @Nullable OkHttpClient client;
    private Duration retry = FIRST_RETRY;
    private boolean sending;
    private volatile boolean closed;
    private volatile @Nullable Message failure;

    public Webhook(
            Supplier<Operations> settings,
            Map<String, String> environment,
            Scheduler scheduler,
            Function<Message, String> words) {
        this.settings = settings;
        this.scheduler = scheduler;
        this.words = words;
        secrets = new SecretReader(environment);
        proxies = new Proxies(environment);
    }

    /** An Alertmanager tells its own receivers of its alerts, so those are left out. */
    synchronized void post(AlertChange change) {
        if (change.alert().foreign()) {
            return;
        }
        if (waiting.size() == MOST_WAITING) {
            waiting.removeFirst();
        }
        waiting.add(body(change));
        if (!sending) {
            sending = true;
            scheduler.after(Duration.ZERO, this::sendAll);
        }
    }

    /** Waits until every post has been delivered, or that time is over. */
    synchronized void awaitSent(Duration most) {
        long end = System.nanoTime() + most.toNanos();
        try {
            while (sending && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        closed = true;
    }

    private String body(AlertChange change) {
        Alert alert = change.alert();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("version", VERSION)
                .put("key", alert.id())
                .put("event", Names.of(change.step()))
                .put("state", Names.of(alert.state()))
                .put("severity", Names.of(alert.severity()))
                .put("rule", alert.finding().rule().key())
                .put("subject", alert.name())
                .put("participant", alert.participantName())
                .put("message", words.apply(alert.message()))
                .put("since", alert.since().truncatedTo(ChronoUnit.SECONDS).toString())
                .put("time", change.time().truncatedTo(ChronoUnit.SECONDS).toString());
        alert.finding().tenants().forEach(json.putArray("tenants")::add);
        return json.toString();
    }

    private void sendAll() {
        for (String body = next(null); body != null; body = next(body)) {
            if (!send(body)) {
                Duration wait = retry;
                retry = Collections.min(List.of(wait.multipliedBy(2), LAST_RETRY));
                scheduler.after(wait, this::sendAll);
                return;
            }
            retry = FIRST_RETRY;
        }
    }

    private synchronized @Nullable String next(@Nullable String sent) {
        waiting.remove(sent);
        if (closed || !settings.get().notifies()) {
            waiting.clear();
        }
        sending = !waiting.isEmpty();
        notifyAll();
        return waiting.peekFirst();
    }

    /** Returns false if it is worth trying again. No message quotes the URL, which may be a secret. */
    private boolean send(String body) {
        try {
            Request request = new Request.Builder()
                    .url(url())
                    .post(RequestBody.create(body, MediaType.get("application/json")))
                    .build();
            try (Response response = client(request.url()).newCall(request).execute()) {
                failure = response.isSuccessful()
                        ? null
                        : Message.of("alerts.webhook.refused", String.valueOf(response.code()));
                return response.code() < 500 && response.code() != 429 && response.code() != 408;
            }
        } catch (IOException e) {
            failure = Message.of("alerts.webhook.unreachable");
        } catch (SourceException e) {
            failure = Message.of("alerts.webhook.noUrl", e.reason());
        } catch (RuntimeException | LinkageError e) {
            failure = Message.of("alerts.webhook.failed", e.getClass().getSimpleName());
        }
        return false;
    }

    private HttpUrl url() throws SourceException {
        Operations now = settings.get();
        SecretRef place = now.webhookSecret();
        HttpUrl url = place == null ? now.webhook() : HttpUrl.parse(secrets.read(place, TIMEOUT));
        if (url == null) {
            throw SourceException.error(Message.of("alerts.config.webhook"));
        }
        return url;
    }

    private OkHttpClient client(HttpUrl url) throws SourceException {
        if (client == null) {
            client = new OkHttpClient.Builder()
                    .followRedirects(false)
                    .callTimeout(TIMEOUT)
                    .build();
        }
        OkHttpClient.Builder routed = client.newBuilder();
        proxies.configure(routed, url);
        return routed.build();
    }
}
