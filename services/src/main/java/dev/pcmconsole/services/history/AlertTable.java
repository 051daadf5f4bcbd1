package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.services.codec.StoredJson;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each firing of an alert.
 *
 * @param until an alert that was resolved later counts as firing
 */
record AlertTable(StoredJson storedJson, Instant until) {
    static final String BY_END = "CREATE INDEX IF NOT EXISTS alerts_by_end ON alerts (resolved, fired)";

    private static final int IN_A_HANDOVER = 2000;

    /** {@code earlier} counts those that were resolved before any that is listed. */
    record Listed(List<Alert> alerts, long earlier) {}

    static void write(Sql sql, Collection<Alert> alerts) throws SQLException {
        // Two consoles give one alert different firing times. Its open row is updated, so that it is not stored twice.
        sql.runEach(
                """
                INSERT INTO alerts VALUES
                (?, coalesce((SELECT min(fired) FROM alerts WHERE id = ? AND resolved IS NULL AND fired < 9e18), ?), ?, ?, ?, ?, ?)
                ON CONFLICT (id, fired) DO UPDATE SET since = excluded.since, raised = excluded.raised,
                confirmed = excluded.confirmed, resolved = excluded.resolved, finding = excluded.finding""",
                alerts,
                alert -> Sql.values(
                        alert.id(),
                        alert.id(),
                        alert.fired(),
                        alert.since(),
                        alert.raised(),
                        alert.confirmed(),
                        alert.resolved(),
                        StoredJson.write(alert.finding()).toString()));
    }

    /** Every one that is firing, and those that were resolved last. */
    List<Alert> latest(Sql sql) throws SQLException {
        return Stream.concat(
                        read(sql, "resolved IS NULL").stream(),
                        read(sql, "resolved IS NOT NULL ORDER BY resolved DESC LIMIT ?", AlertBook.PAST).stream())
                .toList();
    }

    Map<String, Alert> acknowledged(Sql sql) throws SQLException {
        return read(sql, "resolved IS NULL AND id IN (SELECT id FROM handlings WHERE acknowledged IS NOT NULL)")
                .stream()
                .collect(Collectors.toMap(Alert::id, alert -> alert, (first, same) -> first));
    }

    /** Those that were firing at any time since then, the most urgent first. */
    Listed since(Sql sql, Instant since) throws SQLException {
        String fired = Tables.upTo("fired", until);
        List<Alert> open = read(sql, "resolved IS NULL" + fired);
        List<Alert> over = read(sql, "resolved >= ?" + fired + " ORDER BY resolved DESC LIMIT ?", since, IN_A_HANDOVER);
        long stored = sql.number("SELECT count(*) FROM alerts WHERE resolved >= ?" + fired, since);
        return new Listed(
                Stream.concat(open.stream(), over.stream())
                        .sorted(Alert.URGENCY)
                        .toList(),
                Math.max(0, stored - IN_A_HANDOVER));
    }

    private List<Alert> read(Sql sql, String condition, Object... values) throws SQLException {
        return sql.list(
                "SELECT * FROM alerts WHERE " + condition,
                row -> {
                    Instant resolved = Optional.ofNullable(row.timeOrNull("resolved"))
                            .filter(time -> !time.isAfter(until))
                            .orElse(null);
                    return new Alert(
                            storedJson.finding(row.text("id"), row.text("finding")),
                            resolved == null ? AlertState.FIRING : AlertState.RESOLVED,
                            row.time("since"),
                            row.time("raised"),
                            row.time("confirmed"),
                            row.time("fired"),
                            resolved,
                            false,
                            Handling.NONE);
                },
                values);
    }
}
