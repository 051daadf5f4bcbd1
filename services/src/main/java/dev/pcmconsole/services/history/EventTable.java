package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.codec.StoredJson;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The events. Those of tasks are nearly all of them, so they and the others have indexes of their own, and each query is for
 * one of the two.
 *
 * @param until later events are left out
 */
record EventTable(StoredJson storedJson, Instant until) {
    static final String TASKS = "kind = 'tasks'";
    static final String OTHERS = "kind <> 'tasks'";
    /** The changes of participants, nodes and services. */
    static final String CHANGES = OTHERS + " AND kind <> 'alerts'";

    static final String INDEXES = """
            DROP INDEX IF EXISTS events_by_time;
            DROP INDEX IF EXISTS events_by_tenant;
            CREATE INDEX IF NOT EXISTS task_events_by_time ON events (time) WHERE kind = 'tasks';
            CREATE INDEX IF NOT EXISTS task_events_by_participant ON events (participant, time) WHERE kind = 'tasks';
            CREATE INDEX IF NOT EXISTS task_events_by_tenant ON events (tenant, time) WHERE kind = 'tasks' AND tenant IS NOT NULL;
            CREATE INDEX IF NOT EXISTS task_events_by_both ON events (participant, tenant, time) WHERE kind = 'tasks' AND tenant IS NOT NULL;
            CREATE INDEX IF NOT EXISTS failures_by_time ON events (time) WHERE kind = 'tasks' AND state = 'failed';
            CREATE INDEX IF NOT EXISTS rare_events_by_participant ON events (participant, time) WHERE kind <> 'tasks';
            CREATE INDEX IF NOT EXISTS rare_events_by_tenant ON events (tenant, time) WHERE kind <> 'tasks' AND tenant IS NOT NULL""";

    private static final int OF_ONE_ROW = 100;
    private static final int MOST_TROUBLES = 5000;
    private static final String BY_TIME = "time DESC";

    static void write(Sql sql, Collection<Event> events) throws SQLException {
        sql.runEach(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                events,
                event -> Sql.values(
                        event.time(),
                        event.kind(),
                        event.rowKey(),
                        event.name(),
                        event.participant() == null ? null : event.participant().key(),
                        event.participantName(),
                        event.tenant(),
                        event.severity(),
                        event.state(),
                        StoredJson.write(event.message()).toString(),
                        event.about().isEmpty() ? null : "\n" + String.join("\n", event.about()) + "\n"));
        Summaries.forget(
                sql,
                events.stream().map(event -> Summaries.hourOf(event.time())).collect(Collectors.toSet()));
    }

    List<Event> since(Sql sql, Instant since, Scope scope, boolean withTasks, int most) throws SQLException {
        List<Event> tasks = withTasks ? inScope(sql, TASKS, since, scope, most) : List.of();
        Instant needed = tasks.isEmpty() || tasks.size() < most
                ? since
                : tasks.get(most - 1).time();
        return newest(Stream.concat(inScope(sql, OTHERS, needed, scope, most).stream(), tasks.stream()), most);
    }

    List<Event> changes(Sql sql, Instant since, int most) throws SQLException {
        return inScope(sql, CHANGES, since, Scope.ALL, most);
    }

    List<Event> failures(Sql sql, Instant since, int most) throws SQLException {
        return inScope(sql, TASKS + " AND state = 'failed'", since, Scope.ALL, most);
    }

    List<Event> of(Sql sql, RowKind kind, Row row) throws SQLException {
        String key = row instanceof Alert alert ? alert.id() : row instanceof Event event ? event.rowKey() : row.key();
        RowKind ownKind = row instanceof Event event ? event.kind() : kind;
        List<Event> own = by(sql, "key", key, "kind = ?", OF_ONE_ROW, ownKind);
        List<Event> related = switch (kind) {
            case TENANTS -> since(sql, Tables.EARLIEST, new Scope(null, key), true, OF_ONE_ROW);
            case PARTICIPANTS -> since(sql, Tables.EARLIEST, new Scope(key, null), false, OF_ONE_ROW);
            default -> alertsAbout(sql, key);
        };
        return newest(Stream.concat(own.stream(), related.stream()).distinct(), OF_ONE_ROW);
    }

    List<Event> troubles(Sql sql, Instant since) throws SQLException {
        String ranked = """
                (SELECT *, row_number() OVER (PARTITION BY time / 60000 ORDER BY severity) AS place FROM events
                  WHERE kind <> 'tasks' AND time >= ? AND severity IN ('critical', 'warning')) AS ranked""";
        return read(sql, ranked + " WHERE place = 1", BY_TIME, MOST_TROUBLES, since);
    }

    private List<Event> alertsAbout(Sql sql, String key) throws SQLException {
        List<Span> spans = Summaries.mentioning(sql, key, until);
        List<Event> found = new ArrayList<>();
        for (int i = spans.size() - 1; i >= 0 && found.size() < OF_ONE_ROW; i--) {
            found.addAll(read(
                    sql,
                    "events WHERE " + OTHERS + " AND time >= ? AND time < ? AND replace(about, ?, '') <> about",
                    BY_TIME,
                    OF_ONE_ROW,
                    spans.get(i).from(),
                    spans.get(i).to(),
                    "\n" + key + "\n"));
        }
        return found;
    }

    private List<Event> inScope(Sql sql, String kinds, Instant since, Scope scope, int most) throws SQLException {
        String condition = kinds + " AND time >= ?";
        String participant = scope.participant();
        String tenant = scope.tenant();
        if (participant != null) {
            return tenant == null
                    ? by(sql, "participant", participant, condition, most, since)
                    : by(sql, "participant", participant, condition + " AND tenant = ?", most, since, tenant);
        }
        return tenant == null
                ? read(sql, "events WHERE " + condition, BY_TIME, most, since)
                : by(sql, "tenant", tenant, condition, most, since);
    }

    /**
     * The value is given as a list, so that only an index that begins with the column has the order. For a plain comparison,
     * PostgreSQL may read backwards through all events in the hope of a match.
     */
    private List<Event> by(Sql sql, String column, String value, String condition, int most, Object... values)
            throws SQLException {
        return read(
                sql,
                "events WHERE " + column + " IN (?, ?) AND " + condition,
                column + " DESC, " + BY_TIME,
                most,
                Stream.concat(Stream.of(value, value), Stream.of(values)).toArray());
    }

    private List<Event> read(Sql sql, String rows, String order, int most, Object... values) throws SQLException {
        // Many events have the same message.
        Map<String, Message> messages = new HashMap<>();
        return sql.list(
                "SELECT time, kind, key, name, participant, participant_name, tenant, severity, state, message FROM "
                        + rows + Tables.upTo("time", until) + " ORDER BY " + order + " LIMIT " + most,
                row -> {
                    String place = row.textOrNull("participant");
                    return new Event(
                            row.time("time"),
                            row.constant(RowKind.class, "kind"),
                            row.text("key"),
                            row.text("name"),
                            place == null ? null : new ParticipantRef(place, row.text("participant_name")),
                            row.textOrNull("tenant"),
                            row.constant(Severity.class, "severity"),
                            row.text("state"),
                            messages.computeIfAbsent(row.text("message"), storedJson::message),
                            List.of());
                },
                values);
    }

    private static List<Event> newest(Stream<Event> events, int most) {
        return events.sorted(Comparator.comparing(Event::time).reversed())
                .limit(most)
                .toList();
    }
}
