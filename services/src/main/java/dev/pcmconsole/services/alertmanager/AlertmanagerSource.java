package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.ForeignAlertBuilder;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.Writes;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads every instance, and joins their alerts by fingerprint. */
final class AlertmanagerSource implements Source, Writes {
    /** An alert as it was last reported, and as each instance that has had it last listed it. */
    private record Known(ForeignAlert row, Map<Instance, ListedAlert> copies) {}

    final Instances instances;
    private final String name;
    private final Clock clock;
    private final List<Capability<?>> writes;
    private volatile Map<String, Known> known = Map.of();
    private volatile List<Instant> starts = List.of();

    AlertmanagerSource(String name, Instances instances, Clock clock) {
        this.name = name;
        this.instances = instances;
        this.clock = clock;
        writes = List.of(new CreateSilence(instances, this::labelsOf), new EndSilence(instances));
    }

    @Override
    public Report read() throws SourceException {
        Instances.Answers<Round> answers = instances.ask(Round::of);
        Collection<Round> rounds = answers.given().values();
        known = next(answers.given());
        starts = rounds.stream().flatMap(round -> round.started().stream()).toList();
        return Report.at(clock.instant())
                .version(rounds.stream()
                        .flatMap(round -> round.status().map(Instance.Status::version).stream())
                        .findFirst()
                        .orElse(null))
                .foreignAlerts(known.values().stream().map(Known::row).toList())
                .problems(Stream.concat(
                                answers.failures().stream(),
                                rounds.stream().flatMap(round -> round.problems().stream()))
                        .distinct()
                        .toList())
                .notes(notes(answers.given()))
                .build();
    }

    /** When the instances that answer were started. After a change, one of them lacks what was posted to it. */
    List<Instant> starts() {
        return starts;
    }

    @Override
    public List<Probe> probes() {
        return instances.all.stream()
                .map(instance -> new Probe(
                        instances.all.size() == 1
                                ? Message.of("alertmanager.probe")
                                : Message.of("alertmanager.probe.of", instance.address),
                        Message.of("alertmanager.probe.advice"),
                        () -> probe(instance)))
                .toList();
    }

    @Override
    public List<Capability<?>> capabilities() {
        return writes;
    }

    @Override
    public void expireCaches() {
        instances.all.forEach(Instance::forgetRefusal);
    }

    @Override
    public void close() {
        instances.all.forEach(Instance::close);
    }

    private static Message probe(Instance instance) throws SourceException {
        int alerts = instance.alerts().alerts().size();
        Optional<String> version = instance.status().map(Instance.Status::version);
        int silences = instance.silences(ListedSilence::inForce).size();
        return version.map(release -> Message.of("alertmanager.probe.good", release, alerts, silences))
                .orElseGet(() -> Message.of("alertmanager.probe.noStatus", alerts, silences));
    }

    private Map<String, Known> next(Map<Instance, Round> rounds) {
        Map<String, ListedSilence> silences =
                Instances.newest(rounds.values().stream().flatMap(round -> round.silences().stream()));
        Map<String, Map<Instance, ListedAlert>> listed = new HashMap<>();
        rounds.forEach((instance, round) -> round.listing()
                .alerts()
                .forEach((fingerprint, alert) -> listed.computeIfAbsent(fingerprint, unseen -> new LinkedHashMap<>())
                        .put(instance, alert)));
        Map<String, Known> next = new TreeMap<>();
        listed.forEach((fingerprint, copies) ->
                next.put(fingerprint, new Known(ListedAlert.join(name, copies.values(), silences), copies)));
        known.forEach((fingerprint, before) -> {
            boolean ended = before.copies().entrySet().stream()
                    .anyMatch(copy -> Optional.ofNullable(rounds.get(copy.getKey()))
                            .filter(round -> round.provesEnd(copy.getValue()))
                            .isPresent());
            if (!ended && !next.containsKey(fingerprint) && next.size() < 2 * Instance.MOST_ALERTS) {
                next.put(
                        fingerprint,
                        new Known(
                                ForeignAlertBuilder.builder(before.row())
                                        .carriedOver(true)
                                        .build(),
                                before.copies()));
            }
        });
        return next;
    }

    private List<Message> notes(Map<Instance, Round> rounds) {
        List<Message> notes = new ArrayList<>();
        int configured = instances.all.size();
        rounds.forEach((instance, round) -> round.status().ifPresent(status -> {
            if (configured > 1 && !status.clustered()) {
                notes.add(Message.of("alertmanager.note.apart"));
            } else if (status.peers() > configured) {
                notes.add(Message.of("alertmanager.note.morePeers", status.peers(), configured));
            }
            round.started()
                    .filter(started -> !round.settled())
                    .ifPresent(started -> notes.add(Message.of(ForeignAlert.RESTARTED, instance.address, started)));
        }));
        return notes.stream().distinct().toList();
    }

    /** The labels as the server has them. Those of a row may be masked, and a silence on those would match nothing. */
    private Optional<Map<String, String>> labelsOf(String fingerprint) {
        return Stream.ofNullable(known.get(fingerprint))
                .flatMap(alert -> alert.copies().values().stream())
                .map(ListedAlert::labels)
                .findFirst();
    }
}
