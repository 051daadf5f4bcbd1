package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.site.FairShare;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.site.ReservationBuilder;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives quotas, reservations and fair shares their participants and the names of their tenants. */
record QuotaMerge(List<Reading> readings, ParticipantResolver resolver, TenantAliases aliases) {
    /** {@code derived} are those that the merge has worked out itself. */
    List<QuotaLimit> quotas(List<Task> tasks, List<QuotaLimit> derived) {
        List<QuotaLimit> rows = new ArrayList<>(derived);
        Map<String, String> sameAs = new HashMap<>();
        for (Reading reading : readings) {
            for (QuotaLimit row : reading.rows(Report::quotas)) {
                ParticipantRef place = place(reading, row.participant());
                String source = reading.name();
                sameAs.put(
                        row.key(),
                        place.key() + "\n"
                                + (row.key().startsWith(source) ? row.key().substring(source.length()) : row.key()));
                rows.add(QuotaLimitBuilder.builder(row)
                        .participant(place)
                        .tenant(aliases.of(row, row.tenant()))
                        .tenants(renamed(reading, row.tenants()))
                        .build());
            }
        }
        Map<String, Long> waiting = rows.isEmpty() ? Map.of() : waitingByQuota(tasks);
        // Two connections to one cluster report each limit twice. A row that a task names must stay.
        Set<String> listed = new HashSet<>();
        waiting.keySet().forEach(key -> listed.add(sameAs.getOrDefault(key, key)));
        return rows.stream()
                .filter(row -> waiting.containsKey(row.key()) || listed.add(sameAs.getOrDefault(row.key(), row.key())))
                .map(row -> waiting.containsKey(row.key())
                        ? QuotaLimitBuilder.builder(row)
                                .waitingTasks(waiting.getOrDefault(row.key(), 0L))
                                .build()
                        : row)
                .toList();
    }

    List<Reservation> reservations() {
        Map<String, Reservation> rows = new LinkedHashMap<>();
        for (Reading reading : readings) {
            for (Reservation row : reading.rows(Report::reservations)) {
                Reservation placed = ReservationBuilder.builder(row)
                        .participant(place(reading, row.participant()))
                        .tenants(renamed(reading, row.tenants()))
                        .build();
                rows.putIfAbsent(placed.key(), placed);
            }
        }
        return List.copyOf(rows.values());
    }

    List<FairShare> placed(Reading reading, List<FairShare> shares) {
        return shares.stream()
                .map(row -> new FairShare(
                        place(reading, row.participant()),
                        row.account(),
                        row.user(),
                        row.share(),
                        row.usage(),
                        row.factor()))
                .toList();
    }

    private ParticipantRef place(Reading reading, ParticipantRef reported) {
        return requireNonNullElse(resolver.place(reading, reported), reported);
    }

    private List<String> renamed(Reading reading, List<String> tenants) {
        return aliases.targets().isEmpty()
                ? tenants
                : tenants.stream()
                        .map(name -> aliases.resolve(reading.name(), name))
                        .distinct()
                        .toList();
    }

    private static Map<String, Long> waitingByQuota(List<Task> tasks) {
        Map<String, Long> waiting = new HashMap<>();
        for (Task task : tasks) {
            Blocker blocker = task.blockedBy();
            if (blocker != null && blocker.quota() != null && task.state() == TaskState.PENDING && !task.gone()) {
                waiting.merge(blocker.quota(), task.count(), Long::sum);
            }
        }
        return waiting;
    }
}
