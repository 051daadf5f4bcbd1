package dev.pcmconsole.services.history;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.GpuHours;
import dev.pcmconsole.model.event.Holder;
import dev.pcmconsole.model.event.Load;
import dev.pcmconsole.model.event.PastLoad;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The GPU load of each participant and tenant: by the minute in {@code load}, and added up by the hour in {@code usage}. */
final class UsageTable {
    /** What follows an insert into {@code usage}, as {@code old}, to add to the hour that it may have already. */
    static final String ADD = """
            ON CONFLICT (time, kind, key) DO UPDATE SET name = excluded.name, hours = old.hours + excluded.hours,
            allocated = coalesce(old.allocated + excluded.allocated, old.allocated, excluded.allocated),
            used = coalesce(old.used + excluded.used, old.used, excluded.used),
            idle = coalesce(old.idle + excluded.idle, old.idle, excluded.idle)""";

    /** One reading of a load, which is counted for the whole span since the reading before. */
    record Sample(Span span, Load load) {}

    private UsageTable() {}

    static void write(Sql sql, Collection<Sample> samples) throws SQLException {
        sql.runEach(
                "INSERT INTO load VALUES (?, ?, ?, ?) ON CONFLICT (time, kind, key) DO UPDATE SET percent = excluded.percent",
                samples.stream()
                        .filter(sample -> sample.load().percent() != null)
                        .toList(),
                sample -> Sql.values(
                        sample.span().to(),
                        sample.load().kind(),
                        sample.load().key(),
                        sample.load().percent()));
        sql.runEach(
                "INSERT INTO usage AS old VALUES (?, ?, ?, ?, ?, ?, ?, ?) " + ADD,
                samples.stream().flatMap(UsageTable::split).toList(),
                UsageTable::usage);
    }

    /** The hours that begin in the period, and before {@code until}. */
    static List<GpuHours> hours(Sql sql, Span period, Instant until) throws SQLException {
        double hours = Math.max(1, period.length().toMillis()) / 3_600_000.0;
        // A row with text for a figure is grouped apart and then skipped, since a sum would take the text for 0.
        return sql.list(
                """
                SELECT kind, key, (SELECT name FROM usage WHERE time = newest AND kind = sums.kind AND key = sums.key) AS name,
                  CASE WHEN sound = 1 THEN hours END AS hours, allocated, used, idle
                FROM (SELECT kind, key, max(time) AS newest, sum(hours) AS hours, sum(allocated) AS allocated,
                  sum(used) AS used, sum(idle) AS idle, CASE WHEN hours < 1e300 AND coalesce(allocated, 0) < 1e300
                    AND coalesce(used, 0) < 1e300 AND coalesce(idle, 0) < 1e300 THEN 1 ELSE 0 END AS sound
                  FROM usage WHERE time >= ? AND time < ? GROUP BY kind, key, sound) AS sums
                ORDER BY allocated DESC NULLS LAST, name""",
                row -> new GpuHours(
                        period,
                        row.constant(RowKind.class, "kind") == RowKind.TENANTS ? Holder.TENANT : Holder.PARTICIPANT,
                        row.text("key"),
                        row.text("name"),
                        row.realOrNull("allocated"),
                        row.realOrNull("used"),
                        row.realOrNull("idle"),
                        Math.min(100, 100 * row.real("hours") / hours)),
                period.from(),
                until);
    }

    static PastLoad load(Sql sql, Instant since) throws SQLException {
        record Point(RowKind kind, String key, long time, double percent) {}
        Map<RowKind, Map<String, Series>> series = sql
                .list(
                        "SELECT * FROM load WHERE time >= ? ORDER BY time",
                        row -> new Point(
                                row.constant(RowKind.class, "kind"),
                                row.text("key"),
                                row.whole("time"),
                                row.real("percent")),
                        since)
                .stream()
                .collect(Collectors.groupingBy(
                        Point::kind,
                        Collectors.groupingBy(
                                Point::key,
                                Collectors.collectingAndThen(
                                        Collectors.toList(),
                                        points -> new Series(
                                                points.stream()
                                                        .mapToLong(Point::time)
                                                        .toArray(),
                                                points.stream()
                                                        .mapToDouble(Point::percent)
                                                        .toArray())))));
        return new PastLoad(
                series.getOrDefault(RowKind.PARTICIPANTS, Map.of()), series.getOrDefault(RowKind.TENANTS, Map.of()));
    }

    private static Stream<Sample> split(Sample sample) {
        return PendingWrites.byHour(sample.span()).stream().map(part -> new Sample(part, sample.load()));
    }

    private static List<@Nullable Object> usage(Sample sample) {
        Load load = sample.load();
        double hours = sample.span().length().toMillis() / PendingWrites.MILLIS_IN_HOUR;
        return Sql.values(
                sample.span().from().truncatedTo(ChronoUnit.HOURS),
                load.kind(),
                load.key(),
                load.name(),
                hours,
                times(load.allocated(), hours),
                times(load.used(), hours),
                times(load.idle(), hours));
    }

    private static @Nullable Double times(@Nullable Number cards, double hours) {
        return cards == null ? null : cards.doubleValue() * hours;
    }
}
