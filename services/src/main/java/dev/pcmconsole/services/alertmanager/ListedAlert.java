package dev.pcmconsole.services.alertmanager;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.ForeignAlertBuilder;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.trace.Expected;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One element of {@code GET alerts}. Its {@code endsAt} is only the sender's lease, and is not read. */
record ListedAlert(
        String fingerprint,
        Map<String, String> labels,
        Map<String, String> annotations,
        @Nullable Instant since,
        Instant updated,
        List<String> silencedBy,
        List<String> mutedBy,
        List<String> receivers,
        String url) {

    static final Expected KEYS =
            Expected.of("fingerprint labels annotations startsAt endsAt? updatedAt generatorURL? receivers{name}"
                    + " status{state silencedBy inhibitedBy mutedBy?}");
    private static final int LONGEST_ANNOTATION = 2000;

    /** Empty for one that cannot be told from others. */
    static Optional<ListedAlert> of(JsonNode alert) {
        String fingerprint = alert.path("fingerprint").asText();
        if (!fingerprint.matches("\\p{XDigit}{1,64}") || !alert.path("labels").isObject()) {
            return Optional.empty();
        }
        JsonNode status = alert.path("status");
        return Optional.of(new ListedAlert(
                fingerprint,
                Replies.pairs(alert.path("labels")),
                Replies.pairs(alert.path("annotations")),
                Replies.time(alert.path("startsAt").asText()),
                requireNonNullElse(Replies.time(alert.path("updatedAt").asText()), Instant.EPOCH),
                Replies.texts(status.path("silencedBy")),
                Stream.of("inhibitedBy", "mutedBy")
                        .flatMap(key -> Replies.texts(status.path(key)).stream())
                        .toList(),
                alert.path("receivers").findValuesAsText("name"),
                alert.path("generatorURL").asText()));
    }

    /** The copies are those of all instances, since a new silence reaches them one after another. */
    static ForeignAlert join(String source, Collection<ListedAlert> copies, Map<String, ListedSilence> silences) {
        ListedAlert newest = Collections.max(copies, Comparator.comparing(ListedAlert::updated));
        List<String> ids = copies.stream()
                .flatMap(copy -> copy.silencedBy.stream())
                .distinct()
                .sorted()
                .toList();
        return ForeignAlertBuilder.builder()
                .source(source)
                .fingerprint(newest.fingerprint)
                .labels(shown(newest.labels, Integer.MAX_VALUE))
                .annotations(shown(newest.annotations, LONGEST_ANNOTATION))
                .since(copies.stream()
                        .flatMap(copy -> Stream.ofNullable(copy.since))
                        .min(Comparator.naturalOrder())
                        .orElse(null))
                .silences(ids.stream()
                        .flatMap(id -> Stream.ofNullable(silences.get(id)))
                        .filter(ListedSilence::inForce)
                        .map(silence -> silence.row(source))
                        .toList())
                .mutedBy(Stream.concat(newest.mutedBy.stream(), ids.stream().filter(id -> !silences.containsKey(id)))
                        .toList())
                .receivers(List.copyOf(newest.receivers))
                .url(HttpUrl.parse(newest.url) == null ? null : newest.url)
                .build();
    }

    private static Map<String, String> shown(Map<String, String> pairs, int longest) {
        Map<String, String> shown = new TreeMap<>(pairs);
        shown.replaceAll((name, value) -> {
            if (Masking.isSecretName(name)) {
                return Masking.MASK;
            }
            // A word that is cut in two might be the start of a secret, which masking would no longer know.
            return value.length() > longest ? value.substring(0, value.lastIndexOf(' ', longest) + 1) + "…" : value;
        });
        return Collections.unmodifiableMap(shown);
    }
}
