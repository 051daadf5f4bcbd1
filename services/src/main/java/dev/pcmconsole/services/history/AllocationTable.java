package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.Party;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cards and cores that each user of each tenant was seen to hold on each participant, by the hour. */
final class AllocationTable {
    /** A part of the key cannot be null, so an unknown tenant or user is empty. */
    static final String SCHEMA = """
            CREATE TABLE allocations (time INTEGER NOT NULL, participant TEXT NOT NULL, tenant TEXT NOT NULL,
              "user" TEXT NOT NULL, name TEXT NOT NULL, observed REAL NOT NULL, gpus REAL NOT NULL, more_gpus INTEGER NOT NULL,
              measured REAL NOT NULL, used REAL NOT NULL, cpus REAL NOT NULL, more_cpus INTEGER NOT NULL,
              PRIMARY KEY (time, participant, tenant, "user")) WITHOUT ROWID""";

    static final String BY_PARTICIPANT = "CREATE INDEX allocations_by_participant ON allocations (participant, time)";

    /** What follows an insert into the table, as {@code old}, to add to the hour that it may have already. */
    static final String ADD = """
            ON CONFLICT (time, participant, tenant, "user") DO UPDATE SET name = excluded.name,
            observed = old.observed + excluded.observed, gpus = old.gpus + excluded.gpus,
            more_gpus = old.more_gpus | excluded.more_gpus, measured = old.measured + excluded.measured,
            used = old.used + excluded.used, cpus = old.cpus + excluded.cpus, more_cpus = old.more_cpus | excluded.more_cpus""";

    /** One reading, which is counted for the whole span since the reading before. */
    record Sample(Span span, Collection<Use> perHour) {}

    private AllocationTable() {}

    static void write(Sql sql, Collection<Sample> samples) throws SQLException {
        for (Sample sample : samples) {
            for (Span part : PendingWrites.byHour(sample.span())) {
                double hours = part.length().toMillis() / PendingWrites.MILLIS_IN_HOUR;
                sql.runEach(
                        """
                        INSERT INTO allocations AS old VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                        """ + ADD,
                        sample.perHour(),
                        use -> values(part.from().truncatedTo(ChronoUnit.HOURS), use.times(hours)));
            }
        }
    }

    /** The hours that begin in the period, an entry for each party and hour. A participant's key narrows them. */
    static List<Use> read(Sql sql, Span period, @Nullable String participant) throws SQLException {
        if (!sql.has("allocations")) {
            return List.of();
        }
        return sql.list(
                "SELECT * FROM allocations WHERE time >= ? AND time < ?"
                        + (participant == null ? "" : " AND participant = ?"),
                row -> new Use(
                        new Party(
                                new ParticipantRef(row.text("participant"), row.text("name")),
                                Names.blankToNull(row.textOrNull("tenant")),
                                Names.blankToNull(row.text("user"))),
                        new Hours(row.real("gpus"), row.flag("more_gpus"), row.real("measured"), row.real("used")),
                        new Hours(row.real("cpus"), row.flag("more_cpus"), 0, 0),
                        row.real("observed")),
                Stream.of(period.from(), period.to(), participant)
                        .filter(Objects::nonNull)
                        .toArray());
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
