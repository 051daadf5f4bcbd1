package dev.pcmconsole.services.alertmanager;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.trace.Expected;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** The API of one server. */
final class Instance {
    static final int MOST_ALERTS = 10_000;
    private static final Expected STATUS =
            Expected.of("uptime versionInfo{version ...} cluster{status peers? name?} config?");
    private static final MediaType JSON = MediaType.get("application/json");
    private static final Duration STATUS_RETRY = Duration.ofMinutes(10);
    /** The header {@code Date} is too coarse to show a smaller difference between the clocks. */
    private static final Duration LEAST_SKEW = Duration.ofSeconds(2);

    /** The reply also holds the server's whole configuration, so no more than this is kept of it. */
    record Status(@Nullable String version, @Nullable Instant started, boolean clustered, int peers) {}

    /** {@code cut} means that the server has more alerts than are read. */
    record Listing(Map<String, ListedAlert> alerts, boolean cut, Optional<Message> problem) {}

    /** {@code deliver} sends a notification, and {@code write} an operator's own write. */
    interface Sender {
        int send(Http http, Request request, Http.Reader<Integer> reader) throws SourceException;
    }

    final String address;
    private final Http http;
    private final Optional<String> user;
    private final SourceContext context;
    private volatile Duration skew = Duration.ZERO;
    private volatile Instant statusRefused = Instant.EPOCH;

    Instance(HttpUrl root, Http http, Optional<String> user, SourceContext context) {
        address = root.toString().replaceFirst("/$", "");
        this.http = http;
        this.user = user;
        this.context = context;
    }

    /** A time of this machine's clock, as the server's clock has it. */
    Instant there(Instant here) {
        return here.plus(skew).truncatedTo(ChronoUnit.MILLIS);
    }

    Instant now() {
        return there(context.clock().instant());
    }

    /** Empty where the route is closed or unknown, as behind some gateways. It is then seldom asked again. */
    Optional<Status> status() throws SourceException {
        if (Duration.between(statusRefused, context.clock().instant()).abs().compareTo(STATUS_RETRY) < 0) {
            return Optional.empty();
        }
        return read("status", reply -> {
            if (reply.status() >= 500 && reply.status() != 501) {
                throw Replies.failure(reply);
            }
            if (!reply.successful() || !reply.isJson()) {
                statusRefused = context.clock().instant();
                return Optional.empty();
            }
            JsonNode status = reply.expecting(STATUS).tree();
            return Optional.of(new Status(
                    Names.blankToNull(status.at("/versionInfo/version").asText()),
                    Replies.time(status.path("uptime").asText()),
                    !status.at("/cluster/status").asText().equals("disabled"),
                    status.at("/cluster/peers").size()));
        });
    }

    void forgetRefusal() {
        statusRefused = Instant.EPOCH;
    }

    Listing alerts() throws SourceException {
        return read("alerts", reply -> {
            Map<String, ListedAlert> alerts = new HashMap<>();
            Skipped skipped = new Skipped("alerts");
            AtomicBoolean cut = new AtomicBoolean();
            Replies.each(reply.expecting(ListedAlert.KEYS), element -> {
                Optional<ListedAlert> alert = ListedAlert.of(element);
                if (alert.isEmpty()) {
                    skipped.add("fingerprint, labels");
                } else if (alerts.size() == MOST_ALERTS) {
                    cut.set(true);
                } else if (alerts.putIfAbsent(alert.get().fingerprint(), alert.get()) != null) {
                    skipped.repeated(alert.get().fingerprint());
                }
            });
            return new Listing(
                    alerts,
                    cut.get(),
                    cut.get() ? Optional.of(Message.of("alertmanager.tooMany", MOST_ALERTS)) : skipped.problem());
        });
    }

    /** The server's own filter compares matchers and not alerts, so all are read, and only the wanted ones kept. */
    List<ListedSilence> silences(Predicate<ListedSilence> wanted) throws SourceException {
        return read("silences", reply -> {
            List<ListedSilence> silences = new ArrayList<>();
            Replies.each(
                    reply.expecting(ListedSilence.KEYS),
                    element -> ListedSilence.of(element).filter(wanted).ifPresent(silences::add));
            return silences;
        });
    }

    void post(ArrayNode alerts) throws SourceException {
        send(Http::deliver, request("alerts").post(body(alerts)));
    }

    /** Only equal matchers are ever sent, since the server lets a lone negative one silence everything. */
    void silence(Map<String, String> labels, Instant until, String by, String comment, Sender sender)
            throws SourceException {
        ObjectNode silence = Json.MAPPER
                .createObjectNode()
                // The server moves a past start to its own now, so the silence is never pending.
                .put("startsAt", now().minusSeconds(60).toString())
                .put("endsAt", until.toString())
                .put("createdBy", by)
                .put("comment", comment);
        ArrayNode matchers = silence.putArray("matchers");
        new TreeMap<>(labels)
                .forEach((name, value) -> matchers.addObject()
                        .put("name", name)
                        .put("value", value)
                        .put("isRegex", false)
                        .put("isEqual", true));
        send(sender, request("silences").post(body(silence)));
    }

    void expire(String id, Sender sender) throws SourceException {
        send(sender, request("silence/" + id).delete());
    }

    void close() {
        http.close();
    }

    private void send(Sender sender, Request.Builder request) throws SourceException {
        sender.send(http, request.build(), reply -> {
            noteClock(reply);
            // A gateway may answer 200 with a page or JSON of its own.
            if (reply.successful()
                    && (reply.excerpt().isEmpty()
                            || (reply.isJson() && reply.excerpt().contains("silence")))) {
                return reply.status();
            }
            SourceException failure = Replies.failure(reply);
            boolean refused = reply.status() / 100 == 3
                    || reply.status() / 100 == 4
                    || reply.excerpt().contains("silence not found");
            throw refused ? failure : new UnknownOutcome(failure.reason());
        });
    }

    private <T> T read(String path, Http.Reader<T> reader) throws SourceException {
        return http.read(request(path).build(), reply -> {
            noteClock(reply);
            return reader.read(reply);
        });
    }

    private void noteClock(Reply reply) {
        reply.date()
                .map(date -> Duration.between(context.clock().instant(), date))
                .ifPresent(seen -> skew = seen.abs().compareTo(LEAST_SKEW) < 0 ? Duration.ZERO : seen);
    }

    private Request.Builder request(String path) throws SourceException {
        Request.Builder request =
                new Request.Builder().url(http.url("api/v2/" + path).build()).header("Accept", "application/json");
        context.credentials().authorization(user).ifPresent(value -> request.header("Authorization", value));
        return request;
    }

    private static RequestBody body(JsonNode json) {
        return RequestBody.create(json.toString().getBytes(UTF_8), JSON);
    }
}
