package dev.pcmconsole.model.event;

import dev.pcmconsole.model.query.Quantities;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a past moment as people type it. */
public final class Moments {
    /** Stands between the two ends of a period. */
    public static final String UNTIL = "..";

    private static final Pattern WRITTEN = Pattern.compile(
            "(?:(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2}))?[ T]*(?:(\\d{1,2})[:：](\\d{2})(?:[:：](\\d{2}))?)?");

    private Moments() {}

    /** {@code 8h} is that long ago, {@code 20:00} the last time that the clock showed it, and a date is its start. A time with an offset is RFC 3339. */
    public static Optional<Instant> parse(String text, Clock clock) {
        Instant now = clock.instant();
        OptionalDouble seconds = Quantities.seconds(text);
        if (seconds.isPresent()) {
            return Optional.of(now.minusSeconds((long) Math.min(seconds.getAsDouble(), (double) now.getEpochSecond())));
        }
        Matcher parts = WRITTEN.matcher(text.strip());
        if (!parts.matches()) {
            return withOffset(text);
        }
        if (text.isBlank() || (parts.group(1) == null && parts.group(4) == null)) {
            return Optional.empty();
        }
        try {
            LocalTime time = parts.group(4) == null
                    ? LocalTime.MIDNIGHT
                    : LocalTime.of(number(parts, 4), number(parts, 5), parts.group(6) == null ? 0 : number(parts, 6));
            if (parts.group(1) != null) {
                return Optional.of(LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3))
                        .atTime(time)
                        .atZone(clock.getZone())
                        .toInstant());
            }
            ZonedDateTime today = LocalDate.now(clock).atTime(time).atZone(clock.getZone());
            return Optional.of((today.toInstant().isAfter(now) ? today.minusDays(1) : today).toInstant());
        } catch (DateTimeException noSuchTime) {
            return Optional.empty();
        }
    }

    private static Optional<Instant> withOffset(String text) {
        try {
            // RFC 3339 allows a space in place of the T, and its years have four digits.
            return Optional.of(OffsetDateTime.parse(text.strip().replace(' ', 'T')))
                    .filter(time -> time.getYear() >= 0 && time.getYear() <= 9999)
                    .map(OffsetDateTime::toInstant);
        } catch (DateTimeException noSuchTime) {
            return Optional.empty();
        }
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }

    /** A moment, which means from then until now, or two with {@code ..} between. It ends no later than now. */
    public static Optional<Span> period(String text, Clock clock) {
        Clock stopped = Clock.fixed(clock.instant().truncatedTo(ChronoUnit.SECONDS), clock.getZone());
        Instant now = stopped.instant();
        String[] ends = text.split(Pattern.quote(UNTIL), 2);
        Optional<Instant> to = ends.length == 1 ? Optional.of(now) : parse(ends[1].strip(), stopped);
        return parse(ends[0].strip(), stopped)
                .flatMap(from -> to.map(end -> new Span(from, end.isAfter(now) ? now : end)))
                .filter(period -> period.from().isBefore(period.to()));
    }
}
