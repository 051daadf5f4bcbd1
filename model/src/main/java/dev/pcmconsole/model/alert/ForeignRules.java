package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.SourceState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes findings of an Alertmanager's alerts, and folds the copies of our own into their originals. */
final class ForeignRules {
    private static final Set<String> CRITICAL = Set.of("critical", "page", "fatal", "emergency");
    private static final Set<String> INFORMATIVE = Set.of("info", "informational", "none");
    private static final List<String> PLACES = List.of("pod", "Hostname", "node", "instance");
    private static final List<String> WORDS = List.of("summary", "description", "message");

    private final RuleInput input;
    private final Map<String, ForeignAlert> listed = new HashMap<>();
    private final Map<String, List<ForeignAlert>> copies = new HashMap<>();

    ForeignRules(RuleInput input) {
        this.input = input;
        for (ForeignAlert alert : input.fleet().foreignAlerts()) {
            listed.put(idOf(alert), alert);
            Optional.ofNullable(alert.postedAs())
                    .ifPresent(id -> copies.computeIfAbsent(id, unseen -> new ArrayList<>())
                            .add(alert));
        }
    }

    /** The {@code alertname} within the id of a finding. A connection's name and a fingerprint hold no slash. */
    static String nameIn(String id) {
        return id.replaceFirst("^[^/]*/[^/]*/", "");
    }

    /**
     * A copy whose original this console does not know, as when it lacks that connection, stands for itself. That is
     * known only once every source has been heard.
     */
    Stream<Finding> findings(Predicate<String> knownHere) {
        boolean loading = input.fleet().sources().stream().anyMatch(source -> source.state() == SourceState.LOADING);
        return input.fleet().foreignAlerts().stream()
                .filter(alert -> !input.freshness().isStale(alert))
                .filter(alert -> {
                    String original = alert.postedAs();
                    return original == null
                            || (!knownHere.test(original)
                                    && (!loading || input.raised().contains(idOf(alert))));
                })
                .map(ForeignRules::finding);
    }

    /** Of an alert from an earlier run, the source has no memory, so only a whole list from settled servers tells. */
    boolean isOver(Alert alert) {
        ForeignAlert now = listed.get(alert.id());
        if (now != null) {
            return !now.carriedOver();
        }
        return alert.remote() != null
                || alert.finding().sources().stream()
                        .flatMap(name -> input.fleet().source(name).stream())
                        .allMatch(ForeignAlert::listsAll);
    }

    /** The alert with what the Alertmanager says of it now. */
    Alert withRemote(Alert alert) {
        ForeignAlert remote = alert.foreign()
                ? listed.getOrDefault(alert.id(), alert.remote())
                : copies.getOrDefault(alert.id(), List.of()).stream()
                        .min(Comparator.comparing(copy -> severityOf(copy) != alert.severity()))
                        .orElse(null);
        return remote == null && alert.remote() == null
                ? alert
                : AlertBuilder.builder(alert)
                        .handling(Handling.NONE)
                        .remote(remote == null ? null : withoutEndedSilences(remote))
                        .build();
    }

    /** A source that fails goes on showing its last report, in which a silence would never end. */
    private ForeignAlert withoutEndedSilences(ForeignAlert alert) {
        return ForeignAlertBuilder.builder(alert)
                .silences(alert.silences().stream()
                        .filter(silence -> silence.until().isAfter(input.now()))
                        .toList())
                .build();
    }

    private static String idOf(ForeignAlert alert) {
        return RuleInput.id(AlertRule.ALERTMANAGER, alert.key() + "/" + alert.name());
    }

    private static Finding finding(ForeignAlert alert) {
        Optional<ForeignAlert.Subject> lead = alert.subjects().stream().findFirst();
        Optional<String> subject = lead.map(ForeignAlert.Subject::name).or(() -> alert.first(PLACES));
        Message name = alert.name().isEmpty() ? Message.of("alertmanager.unnamed") : Message.verbatim(alert.name());
        return FindingBuilder.builder()
                .id(idOf(alert))
                .rule(AlertRule.ALERTMANAGER)
                .severity(severityOf(alert))
                .subject(subject.orElse(alert.name().isEmpty() ? alert.fingerprint() : alert.name()))
                .headline(subject.map(place -> Message.of("alertmanager.headline", name, place))
                        .orElse(name))
                .detail(detailOf(alert))
                .since(alert.since())
                .link(lead.map(ForeignAlert.Subject::link).orElse(null))
                .participant(alert.participant())
                .tenants(alert.tenants())
                .members(
                        alert.subjects().stream().map(ForeignAlert.Subject::key).toList())
                .sources(List.of(alert.source()))
                .build();
    }

    /** A severity that the console has no word for is kept as text. */
    private static Message detailOf(ForeignAlert alert) {
        Optional<String> words = WORDS.stream()
                .map(alert.annotations()::get)
                .filter(text -> text != null && !text.isBlank())
                .findFirst();
        if (words.isEmpty()) {
            return Message.verbatim(requireNonNullElse(Names.blankToNull(alert.otherLabels()), alert.source()));
        }
        String given = alert.labels().getOrDefault("severity", "");
        return given.isEmpty() || given.equalsIgnoreCase(severityOf(alert).name())
                ? Message.verbatim(words.get())
                : Message.of("alertmanager.withSeverity", words.get(), given);
    }

    private static Severity severityOf(ForeignAlert alert) {
        String given = Names.lower(alert.labels().getOrDefault("severity", ""));
        if (CRITICAL.contains(given)) {
            return Severity.CRITICAL;
        }
        return INFORMATIVE.contains(given) ? Severity.INFO : Severity.WARNING;
    }
}
