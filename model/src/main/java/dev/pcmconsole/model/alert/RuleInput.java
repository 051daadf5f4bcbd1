package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the rules look at in one run, with the helpers that they share for building findings.
 *
 * @param raised the ids of the alerts that are firing, which clear only well below their thresholds
 * @param endings the tasks that ended within the window of the burst rule
 */
record RuleInput(
        Fleet fleet, Freshness freshness, Thresholds rules, Instant now, Set<String> raised, Collection<Task> endings) {
    private static final int NAMED = 3;
    private static final int MEMBERS = 256;

    static String id(AlertRule rule, String cause) {
        return rule.key() + ":" + cause;
    }

    static String placeOf(Row row) {
        ParticipantRef place = row.participant();
        return place == null ? "" : place.key();
    }

    /** The rule's threshold, moved by {@code slack} while this cause is firing. */
    double threshold(AlertRule rule, String cause, double slack) {
        return rules.of(rule).threshold() + (raised.contains(id(rule, cause)) ? slack : 0);
    }

    /** The troubled rows by their cause. Stale rows are no evidence. */
    <R extends Row> Stream<Map.Entry<String, List<R>>> groups(
            Collection<R> rows, Predicate<R> troubled, Function<R, String> cause) {
        return rows.stream()
                .filter(troubled.and(row -> !freshness.isStale(row)))
                .collect(Collectors.groupingBy(cause))
                .entrySet()
                .stream();
    }

    /** Begins a warning about these rows. The rule adds its headline and detail. */
    static FindingBuilder about(AlertRule rule, String cause, List<? extends Row> rows) {
        Row first = rows.get(0);
        return FindingBuilder.builder()
                .id(id(rule, cause))
                .rule(rule)
                .severity(Severity.WARNING)
                .subject(rows.size() == 1 ? first.name() : requireNonNullElse(first.participantName(), first.name()))
                .participant(first.participant())
                .members(rows.stream().limit(MEMBERS).map(Row::key).toList())
                .sources(rows.stream()
                        .map(row -> row.origins().get(0).source())
                        .distinct()
                        .toList());
    }

    /** A link to the row if there is only one, else to the participant's rows that match the filter. */
    Link link(RowKind kind, List<? extends Row> rows, String filter) {
        ParticipantRef place = rows.get(0).participant();
        return rows.size() == 1
                ? Link.toRow(kind, rows.get(0).key())
                : Link.toRows(kind, filter + (place == null ? "" : " " + Filter.on(place, fleet)));
    }

    /** The row's participant, and the first few names. */
    static Message line(Row row, Stream<String> names) {
        List<String> all = names.distinct().limit(NAMED + 1).toList();
        String some = String.join(", ", all.subList(0, Math.min(NAMED, all.size()))) + (all.size() > NAMED ? " …" : "");
        return Message.verbatim(Stream.of(row.participantName(), Names.blankToNull(some))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · ")));
    }

    static List<String> tenants(Collection<Task> tasks) {
        return tasks.stream()
                .map(Task::tenant)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    static @Nullable Instant earliest(Stream<@Nullable Instant> times) {
        return times.filter(Objects::nonNull).min(Comparator.naturalOrder()).orElse(null);
    }
}
