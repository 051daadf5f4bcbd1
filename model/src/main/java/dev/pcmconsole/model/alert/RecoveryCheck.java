package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides whether an alert that its rule no longer finds is really over, or whether its data is merely missing. */
final class RecoveryCheck {
    /** An exporter that dies takes its cards off the list, so a card must stay away this long to count as removed. */
    private static final Duration CARD_REMOVED_AFTER = Duration.ofDays(1);

    private final RuleInput input;
    private final ForeignRules foreign;
    private final Fleet fleet;
    private final Map<String, SourceStatus> sources = new HashMap<>();

    RecoveryCheck(RuleInput input, ForeignRules foreign) {
        this.foreign = foreign;
        this.input = input;
        fleet = input.fleet();
        fleet.sources().forEach(source -> sources.put(source.name(), source));
    }

    /** True only if every source and row behind the alert has a fresh reading. */
    boolean isOver(Alert alert) {
        Finding finding = alert.finding();
        if (!finding.sources().stream().allMatch(source -> heard(source, finding))) {
            return false;
        }
        return switch (finding.rule()) {
            case SOURCE_FAILING -> true;
            case ALERTMANAGER -> foreign.isOver(alert);
            case PARTICIPANT_SILENT -> read(alert, fleet.participants(), row -> row.state() == ParticipantState.ONLINE);
            case NODE_DOWN -> read(alert, fleet.nodes(), row -> row.state() != NodeState.UNKNOWN);
            case QUEUE_BACKED_UP ->
                tasksRead(finding)
                        && read(
                                alert,
                                fleet.queues(),
                                row -> row.cpus().free() != null || row.gpus().free() != null);
            case QUEUE_CLOSED ->
                read(
                        alert,
                        fleet.queues(),
                        row -> row.closed() ? tasksRead(finding) : row.open() != null || row.state() != null);
            case QUOTA_FULL ->
                tasksRead(finding) && QuotaRules.read(finding, fleet) && read(alert, fleet.quotas(), row -> true);
            case TASK_PENDING, FAILURE_BURST -> tasksRead(finding);
            case SERVING_DEGRADED -> read(alert, fleet.serving(), row -> row.health() != ServingHealth.UNKNOWN);
            case SERVING_SATURATED, SERVING_ERRORS ->
                read(alert, fleet.serving(), row -> ServingRules.judged(finding.rule(), row));
            case GPU_HOT -> read(alert, fleet.gpus(), row -> row.temperatureC() != null);
            case GPU_FAULTY -> read(alert, fleet.gpus(), Gpu::measured);
            case GPU_IDLE -> read(alert, fleet.gpus(), this::freeOrWorking);
            case STORAGE_LOW, FREE_STORAGE_LOW, BALANCE_LOW ->
                read(
                        alert,
                        Stream.<Row>concat(fleet.participants().stream(), fleet.nodes().stream())
                                .toList(),
                        row -> SupplyRules.figure(finding.rule(), row) != null);
        };
    }

    /** After a gap in its samples, a card is not called idle again until it has been so for the whole time. */
    private boolean freeOrWorking(Gpu card) {
        Double load = card.utilizationPercent();
        return load != null
                && (card.owners().isEmpty()
                        || card.idleSince() != null
                        || load >= fleet.history().idle().belowPercent());
    }

    /**
     * Whether this source has current news of the finding. A source or participant that is no longer listed counts as
     * removed, but not while a coordinator that might list it is down.
     */
    private boolean heard(String name, Finding finding) {
        SourceStatus source = sources.get(name);
        if (source == null) {
            return coordinatorsHeard();
        }
        ParticipantRef place = finding.participant();
        boolean secondHand = source.role() == SourceRole.COORDINATOR
                && place != null
                && fleet.participant(place.key())
                        .filter(row -> row.state() == ParticipantState.OFFLINE)
                        .isPresent();
        boolean misplaced = place != null && fleet.participant(place.key()).isEmpty() && !coordinatorsHeard();
        return source.state().answering() && !secondHand && !misplaced;
    }

    private boolean coordinatorsHeard() {
        return fleet.sources().stream()
                .allMatch(other ->
                        other.role() != SourceRole.COORDINATOR || other.state().answering());
    }

    /** Whether each of the alert's rows has a fresh reading, or is missing from a list that was read in full. */
    private <R extends Row> boolean read(Alert alert, List<R> rows, Predicate<R> measured) {
        Set<String> missing = new HashSet<>(alert.finding().members());
        for (R row : rows) {
            if (missing.remove(row.key()) && (input.freshness().isStale(row) || !measured.test(row))) {
                return false;
            }
        }
        boolean cards = alert.finding().rule().board() == Board.GPUS;
        return missing.isEmpty()
                || (complete(alert.finding())
                        && (!cards || alert.confirmed().plus(CARD_REMOVED_AFTER).isBefore(input.now())));
    }

    /** A partial round shows that the tasks were read only if it has at least one of the participant's. */
    private boolean tasksRead(Finding finding) {
        return complete(finding)
                || fleet.tasks().stream()
                        .anyMatch(task -> Objects.equals(task.participant(), finding.participant())
                                && !input.freshness().isStale(task));
    }

    private boolean complete(Finding finding) {
        return finding.sources().stream()
                .map(sources::get)
                .allMatch(source -> source == null || source.state() == SourceState.OK);
    }
}
