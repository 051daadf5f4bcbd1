package dev.pcmconsole.services.alertmanager;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Silence;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.trace.Expected;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One element of {@code GET silences}, which also lists those that have expired.
 *
 * @param equalTo the labels that its matchers ask for, or none if any matcher is of another kind
 */
record ListedSilence(
        String id,
        String matchers,
        Map<String, String> equalTo,
        boolean inForce,
        Instant until,
        Instant updated,
        String by,
        String comment) {

    static final Expected KEYS = Expected.of(
            "id matchers{name value isRegex isEqual?} startsAt endsAt updatedAt createdBy comment status{state}");
    private static final Pattern RELAYED = Pattern.compile(" ?\\[pcm-console until (\\S{20,24})]$");

    static Optional<ListedSilence> of(JsonNode silence) {
        String id = silence.path("id").asText();
        Instant until = Replies.time(silence.path("endsAt").asText());
        if (!id.matches("[\\w-]{1,64}") || until == null) {
            return Optional.empty();
        }
        List<JsonNode> matchers = silence.path("matchers").valueStream().toList();
        Map<String, String> equalTo = new HashMap<>();
        matchers.stream()
                .filter(matcher -> operator(matcher).equals("="))
                .forEach(matcher -> equalTo.put(
                        matcher.path("name").asText(), matcher.path("value").asText()));
        return Optional.of(new ListedSilence(
                id,
                matchers.stream().map(ListedSilence::shown).collect(Collectors.joining(", ")),
                equalTo.size() == matchers.size() ? Map.copyOf(equalTo) : Map.of(),
                silence.at("/status/state").asText().equals("active"),
                until,
                requireNonNullElse(Replies.time(silence.path("updatedAt").asText()), Instant.EPOCH),
                silence.path("createdBy").asText(),
                silence.path("comment").asText()));
    }

    /** The comment by which the copy of a console's silence is known again, whichever console leads by then. */
    static String relayComment(String note, Instant until) {
        return (note + " [pcm-console until " + until + "]").strip();
    }

    static Map<String, String> relayLabels(String alertId) {
        return Map.ofEntries(ForeignAlert.MARKER, Map.entry(ForeignAlert.KEY, alertId));
    }

    /** The id of the alert whose silence it was made to copy, if it was. */
    Optional<String> relayedFor() {
        return Optional.ofNullable(equalTo.get(ForeignAlert.KEY))
                .filter(alertId ->
                        equalTo.equals(relayLabels(alertId)) && relayedUntil().isPresent());
    }

    Optional<Instant> relayedUntil() {
        Matcher mark = RELAYED.matcher(comment);
        return mark.find() ? Optional.ofNullable(Replies.time(mark.group(1))) : Optional.empty();
    }

    /** A copy that nobody has ended, shortened or extended on the Alertmanager. Each of those moves its end. */
    boolean untouchedCopy() {
        return relayedFor().isPresent() && relayedUntil().equals(Optional.of(until));
    }

    Silence row(String source) {
        return new Silence(
                source, id, matchers, until, by, RELAYED.matcher(comment).replaceFirst(""), untouchedCopy());
    }

    private static String shown(JsonNode matcher) {
        String name = matcher.path("name").asText();
        String value = Masking.isSecretName(name)
                ? Masking.MASK
                : matcher.path("value").asText();
        return name + operator(matcher) + '"' + value + '"';
    }

    private static String operator(JsonNode matcher) {
        boolean equal = matcher.path("isEqual").asBoolean(true);
        if (matcher.path("isRegex").asBoolean()) {
            return equal ? "=~" : "!~";
        }
        return equal ? "=" : "!=";
    }
}
