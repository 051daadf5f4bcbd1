package dev.pcmconsole.app.kit.quotas;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells of reservations outside their own view. */
public record ReservationLines(Texts texts) {
    private static final Duration ANNOUNCED = Duration.ofDays(7);

    /** Such as "in 2 d 4 h", or "now, for 3 h more". Maintenance has the mark of a warning. */
    public Shown when(Reservation row, Instant now) {
        Formats formats = texts.formats();
        Instant end = row.end();
        if (row.endedBy(now)) {
            return Shown.marked(Mark.OFF, texts.get("reservation.ended"));
        }
        String text = !row.activeAt(now)
                ? texts.get("reservation.in", formats.duration(wholeSeconds(now, row.start())))
                : end == null
                        ? texts.get("reservation.now")
                        : texts.get("reservation.nowFor", formats.duration(wholeSeconds(now, end)));
        return Shown.marked(row.maintenance() ? Mark.WARNING : row.activeAt(now) ? Mark.RUNNING : Mark.WAITING, text);
    }

    /** Lists those that take, or will take, any of these hosts. */
    public void onHosts(ParticipantRef place, Collection<String> hosts, Fleet fleet, DetailBuilder detail) {
        Set<String> wanted = Set.copyOf(hosts);
        list(
                "word.RowKind.reservations",
                fleet.reservations().stream()
                        .filter(row -> row.isOn(place.key())
                                && !row.endedBy(fleet.time())
                                && row.hosts().stream().anyMatch(wanted::contains))
                        .toList(),
                fleet,
                detail);
    }

    /** They must be of one participant. */
    public void list(String heading, List<Reservation> rows, Fleet fleet, DetailBuilder detail) {
        if (!rows.isEmpty()) {
            detail.list(
                    heading,
                    RowKind.RESERVATIONS,
                    rows.stream()
                            .sorted(Comparator.comparing(Reservation::start))
                            .toList(),
                    Filter.on(rows.get(0).participant(), fleet) + " "
                            + Filter.anyOf(
                                    "name", rows.stream().map(Reservation::name).toList()),
                    row -> when(row, fleet.time())
                            .withAside(row.maintenance() ? texts.get("reservation.maintenance") : ""));
        }
    }

    /** One line on the maintenance that runs, or that begins next within a week. */
    public Optional<Shown> announcement(ScopedFleet fleet, Instant now) {
        List<Reservation> due = fleet.scoped().reservations().stream()
                .filter(row ->
                        row.maintenance() && !row.endedBy(now) && row.start().isBefore(now.plus(ANNOUNCED)))
                .sorted(Comparator.comparing(Reservation::start).thenComparing(Row::key))
                .toList();
        return due.stream().findFirst().map(first -> {
            String line = texts.get(
                    "reservation.announcement",
                    Printable.line(first.participant().name()),
                    when(first, now).text());
            String extent = Stream.of(
                            fleet.freshness().isStale(first) ? texts.get("wall.oldRow") : "",
                            first.nodes() == null ? "" : texts.get("common.nodes", first.nodes()),
                            due.size() > 1 ? texts.get("reservation.later", due.size() - 1) : "")
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" · "));
            return Shown.marked(Mark.WARNING, line)
                    .withAside(extent)
                    .linkedTo(Link.toRow(RowKind.RESERVATIONS, first.key()));
        });
    }

    private static Duration wholeSeconds(Instant from, Instant to) {
        return Duration.ofSeconds(Duration.between(from, to).toSeconds());
    }
}
