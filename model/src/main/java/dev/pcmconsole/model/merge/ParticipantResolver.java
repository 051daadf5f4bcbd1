package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the participant that each direct connection stands for, creating one where none is known. */
final class ParticipantResolver {
    private final Map<String, Participant> participants = new LinkedHashMap<>();
    private final Map<String, ParticipantRef> ofScheduler = new HashMap<>();
    private final Map<String, Message> errors = new HashMap<>();
    private final Map<String, List<Message>> problems = new HashMap<>();

    /** The REST clusters that {@code sameAs} joined to another participant. */
    private final List<Participant> joined = new ArrayList<>();

    /** By a joined cluster's key, the participant that it was joined to. */
    private final Map<String, ParticipantRef> partners = new HashMap<>();

    private final Set<String> pairs = new HashSet<>();

    ParticipantResolver(List<Reading> readings, TenantAliases aliases) {
        for (Reading reading : readings) {
            if (reading.is(SourceRole.COORDINATOR)) {
                reading.rows(Report::participants).forEach(row -> register(row, reading, aliases));
            }
        }
        for (Reading reading : readings) {
            reading.rows(Report::participants).forEach(row -> pair(row, reading, readings));
        }
        for (Reading reading : readings) {
            if (reading.is(SourceRole.SCHEDULER)) {
                reading.claims().forEach(claim -> enrich(resolve(claim, reading), reading));
            }
        }
    }

    Collection<Participant> participants() {
        return participants.values();
    }

    @Nullable
    String tenantOf(@Nullable ParticipantRef place) {
        Participant participant = place == null ? null : participants.get(place.key());
        return participant == null ? null : participant.tenant();
    }

    /** The participant of a scheduler's rows. Null for any other source, whose rows name their own. */
    @Nullable
    ParticipantRef schedulersParticipant(Reading reading) {
        return ofScheduler.get(reading.name());
    }

    /** The participant of a row whose source names {@code reported}. */
    @Nullable
    ParticipantRef place(Reading reading, @Nullable ParticipantRef reported) {
        ParticipantRef resolved = schedulersParticipant(reading);
        return resolved != null || reported == null ? resolved : partnerOr(reported);
    }

    ParticipantRef partnerOr(ParticipantRef reported) {
        return partners.getOrDefault(reported.key(), reported);
    }

    /** Whether two coordinators report on it. */
    boolean isPair(@Nullable ParticipantRef place) {
        return place != null && pairs.contains(place.key());
    }

    /**
     * The status, made partial by a {@code sameAs} that fits nothing, and an error if the connection's {@code
     * participant} fits several.
     */
    SourceStatus withProblems(SourceStatus status) {
        Message error = errors.get(status.name());
        List<Message> found = error == null ? problems.get(status.name()) : List.of(error);
        if (found == null) {
            return status;
        }
        SourceState worse = error == null ? SourceState.PARTIAL : SourceState.ERROR;
        return SourceStatusBuilder.builder(status)
                .state(status.state().failing() ? status.state() : worse)
                .messages(Stream.concat(status.messages().stream(), found.stream())
                        .toList())
                .build();
    }

    ParticipantRef resolve(Claim claim, Reading reading) {
        String wanted = claim.participant();
        if (wanted == null) {
            return create(claim.connection(), reading);
        }
        List<ParticipantRef> fits = find(wanted);
        if (fits.size() > 1) {
            String ids = fits.stream()
                    .map(fit -> requireNonNull(participants.get(fit.key())).id())
                    .collect(Collectors.joining(", "));
            errors.put(claim.connection(), Message.of("source.ambiguousParticipant", wanted, fits.size(), ids));
            return create(claim.connection(), reading);
        }
        return fits.isEmpty() ? create(wanted, reading) : fits.get(0);
    }

    private List<ParticipantRef> find(String wanted) {
        Participant byKey = participants.get(wanted);
        ParticipantRef exact = byKey == null ? ofScheduler.getOrDefault(wanted, partners.get(wanted)) : byKey.ref();
        if (exact != null) {
            return List.of(exact);
        }
        return fitting(
                        wanted,
                        Stream.concat(participants.values().stream(), joined.stream())
                                .toList())
                .stream()
                .map(this::partnerOr)
                .distinct()
                .toList();
    }

    private static List<ParticipantRef> fitting(String wanted, List<Participant> candidates) {
        return Stream.<Predicate<Participant>>of(
                        row -> row.id().equals(wanted) || row.key().equals(wanted),
                        row -> row.name().equals(wanted),
                        row -> row.name().equalsIgnoreCase(wanted))
                .map(rule ->
                        candidates.stream().filter(rule).map(Participant::ref).toList())
                .filter(fits -> !fits.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /**
     * Applies {@code sameAs}. A missing partner is reported only after another coordinator has answered, since it may
     * list it.
     */
    private void pair(Participant row, Reading reading, List<Reading> readings) {
        String wanted = ClusterPairing.wantedBy(row);
        if (wanted == null) {
            return;
        }
        List<ParticipantRef> fits = fitting(
                wanted,
                participants.values().stream()
                        .filter(other -> other.cluster() == null
                                && !other.origins().get(0).source().equals(reading.name()))
                        .toList());
        if (fits.size() == 1) {
            Participant cluster = requireNonNull(participants.remove(row.key()));
            participants.computeIfPresent(fits.get(0).key(), (key, known) -> ClusterPairing.join(known, cluster));
            partners.put(row.key(), fits.get(0));
            pairs.add(fits.get(0).key());
            joined.add(cluster);
        } else if (readings.stream()
                .anyMatch(other -> other.is(SourceRole.COORDINATOR)
                        && other.report() != null
                        && !other.name().equals(reading.name()))) {
            problems.computeIfAbsent(reading.name(), name -> new ArrayList<>())
                    .add(Message.of("rest.sameAs.noPartner", row.name(), wanted, fits.size()));
        }
    }

    /** A lost link to the coordinator says nothing about the participants, so their state becomes unknown. */
    private void register(Participant row, Reading coordinator, TenantAliases aliases) {
        participants.putIfAbsent(
                row.key(),
                ParticipantBuilder.builder(row)
                        .tenant(aliases.of(row, row.tenant()))
                        .state(coordinator.live() ? row.state() : ParticipantState.UNKNOWN)
                        .build());
    }

    private ParticipantRef create(String name, Reading reading) {
        ParticipantRef ref = ParticipantRef.direct(name);
        participants.computeIfAbsent(
                ref.key(),
                key -> Participant.named(ref, name)
                        .state(reading.live() ? ParticipantState.ONLINE : ParticipantState.UNKNOWN)
                        .lastHeard(reading.status().lastGood())
                        .origins(List.of(new Origin(reading.name(), name)))
                        .build());
        return ref;
    }

    private void enrich(ParticipantRef resolved, Reading scheduler) {
        ofScheduler.put(scheduler.name(), resolved);
        Participant known = requireNonNull(participants.get(resolved.key()));
        for (Participant own : scheduler.rows(Report::participants)) {
            ParticipantBuilder merged = ParticipantBuilder.builder(known).origins(RowJoin.origins(own, known));
            if (known.type() == ParticipantType.UNKNOWN) {
                merged.type(own.type());
            }
            // A heartbeat that has stopped matters even while the scheduler answers, so the scheduler's state replaces
            // only an unknown one.
            if (known.state() == ParticipantState.UNKNOWN && scheduler.live()) {
                merged.state(own.state()).lastHeard(scheduler.status().lastGood());
            }
            participants.put(resolved.key(), merged.build());
        }
    }
}
