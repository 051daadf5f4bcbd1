package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An alert as an Alertmanager lists it. It may be the copy of one that a console posted there.
 *
 * @param fingerprint the server's hash of the labels
 * @param since as its sender gave it, so it may lie in the future
 * @param mutedBy the alerts and time intervals that hold back its notifications, and any silence that could not be read
 * @param url its sender's page on it, if that is http or https
 * @param carriedOver it is no longer listed, but no server that knew it can vouch for that
 * @param subjects the rows that its labels name, the most particular first. The merge adds these and what follows
 */
@Buildable
public record ForeignAlert(
        String source,
        String fingerprint,
        Map<String, String> labels,
        Map<String, String> annotations,
        @Nullable Instant since,
        List<Silence> silences,
        List<String> mutedBy,
        List<String> receivers,
        @Nullable String url,
        boolean carriedOver,
        List<Subject> subjects,
        @Nullable ParticipantRef participant,
        List<String> tenants)
        implements Row {

    /** The label that marks what a console posted, and its value. */
    public static final Map.Entry<String, String> MARKER = Map.entry("source", "pcm-console");
    /** The label that holds the id of such an alert. */
    public static final String KEY = "key";
    /** The key of the source's note that a server has just started, and may not have been sent every alert again. */
    public static final String RESTARTED = "alertmanager.note.restarted";

    public record Subject(RowKind kind, String key, String name) {
        public Link link() {
            return Link.toRow(kind, key);
        }
    }

    /** Labels in the notation of Prometheus, without its braces. */
    public static String selector(Map<String, String> labels) {
        return new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> label.getKey() + "=\"" + label.getValue() + "\"")
                        .collect(Collectors.joining(", "));
    }

    /** Whether the source's list of alerts is current and whole. */
    public static boolean listsAll(SourceStatus source) {
        return source.state() == SourceState.OK
                && source.notes().stream().noneMatch(note -> note.key().equals(RESTARTED));
    }

    @Override
    public String key() {
        return source + "/" + fingerprint;
    }

    /** Empty for an alert that has no name. */
    @Override
    public String name() {
        return labels.getOrDefault("alertname", "");
    }

    @Override
    public String label() {
        return name() + "{" + otherLabels() + "}";
    }

    @Override
    public List<Origin> origins() {
        return List.of(new Origin(source, fingerprint, carriedOver));
    }

    /** The value of the first of these labels that it has. */
    public Optional<String> first(List<String> names) {
        return names.stream().map(labels::get).filter(Objects::nonNull).findFirst();
    }

    /** The id under which a console posted it, if one did. */
    public @Nullable String postedAs() {
        return labels.entrySet().contains(MARKER) ? labels.get(KEY) : null;
    }

    /** Whether a silence on all its labels would also cover the other alert. */
    public boolean covers(ForeignAlert other) {
        return source.equals(other.source) && other.labels.entrySet().containsAll(labels.entrySet());
    }

    String otherLabels() {
        Map<String, String> others = new HashMap<>(labels);
        others.remove("alertname");
        return selector(others);
    }
}
