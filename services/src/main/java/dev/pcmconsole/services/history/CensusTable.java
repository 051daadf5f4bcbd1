package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.SqlRow;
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
 */
final class CensusTable {
    private static final List<Measure> MEASURES = List.of(Measure.values());
    private static final String COLUMNS = MEASURES.stream().map(Names::of).collect(Collectors.joining(", "));

    /** The row that says that a census was taken, so that one in which nothing was known stays a gap. */
    private static final Scope TAKEN = new Scope(Census.UNPLACED, null);

    /** An older file may have the table already. A new measure needs a step of its own. */
    static final String SCHEMA = """
            CREATE TABLE IF NOT EXISTS census (time INTEGER NOT NULL, participant TEXT NOT NULL, tenant TEXT,
              gpus_allocated REAL, gpus_free REAL, gpus_unavailable REAL, cores_allocated REAL, cores_free REAL,
              cores_unavailable REAL, running REAL, pending REAL, nodes_busy REAL, nodes_idle REAL, nodes_closed REAL,
              nodes_down REAL, nodes_unknown REAL, gpus_held REAL, cores_held REAL, gpus_unstated REAL, cores_unstated REAL,
              tenants_omitted REAL);
            CREATE INDEX IF NOT EXISTS census_by_time ON census (time)""";

    private record Counted(Instant time, Scope scope, Map<Measure, Double> counts) {}

    private CensusTable() {}

    static void write(Sql sql, Collection<Census> censuses) throws SQLException {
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
        if (!sql.has("census")) {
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
        sql.run("DELETE FROM census WHERE time < ?", limit);
    }

    private static Stream<Counted> rows(Census census) {
        return census.counts().isEmpty()
                ? Stream.of(new Counted(census.time(), TAKEN, Map.of()))
                : census.counts().entrySet().stream()
                        .map(entry -> new Counted(census.time(), entry.getKey(), entry.getValue()));
    }

    private static Counted row(SqlRow row) throws SQLException {
        Map<Measure, Double> counts = new EnumMap<>(Measure.class);
        for (Measure measure : MEASURES) {
            Double count = row.realOrNull(Names.of(measure));
            if (count != null) {
                counts.put(measure, count);
            }
        }
        return new Counted(row.time("time"), new Scope(row.text("participant"), row.textOrNull("tenant")), counts);
    }
}
