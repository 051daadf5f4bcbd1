package dev.pcmconsole.services.alertmanager;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.services.http.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an Alertmanager must be told of the console's own alerts, and when. It holds an alert only until the lease that
 * was posted with it runs out. No post is queued, since each tells everything.
 */
final class Leases {
    static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final Duration LEASE = Duration.ofMinutes(4);
    private static final Duration END_REPEATED_FOR = Duration.ofMinutes(5);
    /** An end that is still ahead by the server's clock would be ignored. */
    private static final Duration END_BACKDATED_BY = Duration.ofSeconds(5);

    private record Lease(Alert alert, @Nullable Instant ended) {}

    private final Function<Message, String> words;
    /** By their labels, so that an escalation ends the old labels and begins the new ones in the same post. */
    private final Map<Map<String, String>, Lease> leases = new LinkedHashMap<>();

    Leases(Function<Message, String> words) {
        this.words = words;
    }

    /** Returns whether an alert has begun or ended since the last call. One with no reading is still firing. */
    boolean follow(List<Alert> alerts, Instant now) {
        Set<Map<String, String>> before = firing();
        leases.replaceAll((labels, lease) -> new Lease(lease.alert(), requireNonNullElse(lease.ended(), now)));
        alerts.stream()
                .filter(alert -> alert.state() == AlertState.FIRING && !alert.foreign())
                .forEach(alert -> leases.put(labelsOf(alert), new Lease(alert, null)));
        leases.values()
                .removeIf(lease -> lease.ended() != null
                        && Duration.between(lease.ended(), now).abs().compareTo(END_REPEATED_FOR) > 0);
        return !before.equals(firing());
    }

    boolean isEmpty() {
        return leases.isEmpty();
    }

    /** Both times are always sent: given only an end, the server would make that the start too. */
    ArrayNode body(Instant now, UnaryOperator<Instant> onServer) {
        ArrayNode body = Json.MAPPER.createArrayNode();
        leases.forEach((labels, lease) -> {
            Instant ended = lease.ended();
            Instant last = onServer.apply(ended == null ? now : ended.minus(END_BACKDATED_BY));
            Alert alert = lease.alert();
            ObjectNode json = body.addObject()
                    .put(
                            "startsAt",
                            Collections.min(List.of(alert.since().truncatedTo(ChronoUnit.MILLIS), last))
                                    .toString())
                    .put("endsAt", (ended == null ? last.plus(LEASE) : last).toString());
            labels.forEach(json.putObject("labels")::put);
            ObjectNode annotations = json.putObject("annotations")
                    .put("summary", words.apply(alert.finding().headline()))
                    .put("description", words.apply(alert.finding().detail()))
                    .put("subject", alert.name());
            if (!alert.finding().tenants().isEmpty()) {
                annotations.put("tenants", String.join(", ", alert.finding().tenants()));
            }
            if (alert.blind()) {
                annotations.put("reading", "none");
            }
        });
        return body;
    }

    private Set<Map<String, String>> firing() {
        return leases.entrySet().stream()
                .filter(lease -> lease.getValue().ended() == null)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** Only what is fixed for one cause, since other labels would make another alert. */
    private static Map<String, String> labelsOf(Alert alert) {
        Map<String, String> labels = new TreeMap<>(ListedSilence.relayLabels(alert.id()));
        labels.put("alertname", alert.finding().rule().key());
        labels.put("severity", Names.of(alert.severity()));
        Optional.ofNullable(Names.blankToNull(alert.participantName()))
                .ifPresent(name -> labels.put("participant", name));
        return labels;
    }
}
