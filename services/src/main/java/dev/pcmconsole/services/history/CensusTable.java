package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.Measure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The censuses in the history: a row for each participant and for each of its tenants, with a column for each measure.
 * The table is made on first need, so a file of an earlier release keeps its version and that release still opens it.
 */
final class CensusTable {
    private static final List<Measure> MEASURES = List.of(Measure.values());
    private static final String COLUMNS = MEASURES.stream().map(Names::of).collect(Collectors.joining(", "));

    /** The row that says that a census was taken, so that one in which nothing was known stays a gap. */
    private static final Scope TAKEN = new Scope(Census.UNPLACED, null);

    private record Counted(Instant time, Scope scope, Map<Measure, Double> counts) {}

    private CensusTable() {}

    static void write(Sql sql, Collection<Census> censuses) throws SQLException {
        if (censuses.isEmpty()) {
            return;
        }
        sql.run("CREATE TABLE IF NOT EXISTS census (time INTEGER NOT NULL, participant TEXT NOT NULL, tenant TEXT, "
                + COLUMNS.replace(",", " REAL,") + " REAL)");
        sql.run("CREATE INDEX IF NOT EXISTS census_by_time ON census (time)");
        sql.runEach(
                "INSERT INTO census (time, participant, tenant, " + COLUMNS + ") VALUES (?, ?, ?"
                        + ", ?".repeat(MEASURES.size()) + ")",
                censuses.stream().flatMap(CensusTable::rows).toList(),
                row -> {
                    List<@Nullable Object> values = new ArrayList<>(Sql.values(
                            row.time(), row.scope().participant(), row.scope().tenant()));
                    MEASURES.forEach(measure -> values.add(row.counts().get(measure)));
                    return values;
                });
    }

    /** The oldest first. A row that cannot be read leaves its figures unknown. */
    static List<Census> read(Sql sql, Instant since) throws SQLException {
        if (!Tables.has(sql, "census")) {
            return List.of();
        }
        Map<Instant, Map<Scope, Map<Measure, Double>>> byTime = new TreeMap<>();
        for (Counted row : sql.list("SELECT * FROM census WHERE time >= ?", CensusTable::row, since)) {
            Map<Scope, Map<Measure, Double>> counts = byTime.computeIfAbsent(row.time(), unseen -> new HashMap<>());
            if (!row.counts().isEmpty()) {
                counts.put(row.scope(), row.counts());
            }
        }
        return byTime.entrySet().stream()
                .map(entry -> new Census(entry.getKey(), Map.copyOf(entry.getValue())))
                .toList();
    }

    static void dropBefore(Sql sql, Instant limit) throws SQLException {
        if (Tables.has(sql, "census")) {
            sql.run("DELETE FROM census WHERE time < ?", limit);
        }
    }

    private static Stream<Counted> rows(Census census) {
        return census.counts().isEmpty()
                ? Stream.of(new Counted(census.time(), TAKEN, Map.of()))
                : census.counts().entrySet().stream()
                        .map(entry -> new Counted(census.time(), entry.getKey(), entry.getValue()));
    }

    private static Counted row(ResultSet row) throws SQLException {
        Map<Measure, Double> counts = new EnumMap<>(Measure.class);
        for (Measure measure : MEASURES) {
            Double count = Sql.real(row, Names.of(measure));
            if (count != null) {
                counts.put(measure, count);
            }
        }
        return new Counted(
                Sql.time(row, "time"), new Scope(row.getString("participant"), row.getString("tenant")), counts);
    }
}
