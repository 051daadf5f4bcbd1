package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.Party;
import dev.pcmconsole.model.usage.Use;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cards and cores that each user of each tenant was seen to hold on each participant, by the hour. */
final class AllocationTable {
    /** A part of the key cannot be null, so an unknown tenant or user is empty. */
    static final String SCHEMA = """
            CREATE TABLE allocations (time INTEGER NOT NULL, participant TEXT NOT NULL, tenant TEXT NOT NULL,
              user TEXT NOT NULL, name TEXT NOT NULL, observed REAL NOT NULL, gpus REAL NOT NULL, more_gpus INTEGER NOT NULL,
              measured REAL NOT NULL, used REAL NOT NULL, cpus REAL NOT NULL, more_cpus INTEGER NOT NULL,
              PRIMARY KEY (time, participant, tenant, user)) WITHOUT ROWID""";

    /** One reading, which is counted for the whole span since the reading before. */
    record Sample(Span span, Collection<Use> perHour) {}

    private AllocationTable() {}

    static void write(Sql sql, Collection<Sample> samples) throws SQLException {
        for (Sample sample : samples) {
            for (Span part : PendingWrites.byHour(sample.span())) {
                double hours = part.length().toMillis() / PendingWrites.MILLIS_IN_HOUR;
                sql.runEach(
                        """
                        INSERT INTO allocations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                        name = excluded.name, observed = observed + excluded.observed, gpus = gpus + excluded.gpus,
                        more_gpus = max(more_gpus, excluded.more_gpus), measured = measured + excluded.measured,
                        used = used + excluded.used, cpus = cpus + excluded.cpus,
                        more_cpus = max(more_cpus, excluded.more_cpus)""",
                        sample.perHour(),
                        use -> values(part.from().truncatedTo(ChronoUnit.HOURS), use.times(hours)));
            }
        }
    }

    /** The hours that begin in the period, an entry for each party and hour. A participant's key narrows them. */
    static List<Use> read(Sql sql, Span period, @Nullable String participant) throws SQLException {
        if (!Tables.has(sql, "allocations")) {
            return List.of();
        }
        return sql.list(
                "SELECT * FROM allocations WHERE time >= ?1 AND time < ?2 AND (?3 IS NULL OR participant = ?3)",
                row -> new Use(
                        new Party(
                                new ParticipantRef(row.getString("participant"), row.getString("name")),
                                Names.blankToNull(row.getString("tenant")),
                                Names.blankToNull(row.getString("user"))),
                        new Hours(
                                figure(row, "gpus"),
                                row.getBoolean("more_gpus"),
                                figure(row, "measured"),
                                figure(row, "used")),
                        new Hours(figure(row, "cpus"), row.getBoolean("more_cpus"), 0, 0),
                        figure(row, "observed")),
                period.from(),
                period.to(),
                participant);
    }

    private static double figure(ResultSet row, String column) throws SQLException {
        return Sql.figure(row, column).doubleValue();
    }

    private static List<@Nullable Object> values(Instant hour, Use use) {
        ParticipantRef place = requireNonNull(use.party().participant());
        return Sql.values(
                hour,
                place.key(),
                requireNonNullElse(use.party().tenant(), ""),
                requireNonNullElse(use.party().user(), ""),
                place.name(),
                use.observedHours(),
                use.gpus().allocated(),
                use.gpus().atLeast(),
                use.gpus().measured(),
                use.gpus().used(),
                use.cpus().allocated(),
                use.cpus().atLeast());
    }
}
