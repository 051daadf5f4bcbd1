package dev.pcmconsole.model.event;

import dev.pcmconsole.model.query.Quantities;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a past moment as people type it. */
public final class Moments {
    private static final Pattern WRITTEN =
            Pattern.compile("(?:(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2}))?[ T]*(?:(\\d{1,2})[:：](\\d{2}))?");

    private Moments() {}

    /** {@code 8h} is that long ago, {@code 20:00} the last time that the clock showed it, and a date is its start. */
    public static Optional<Instant> parse(String text, Clock clock) {
        Instant now = clock.instant();
        OptionalDouble seconds = Quantities.seconds(text);
        if (seconds.isPresent()) {
            return Optional.of(now.minusSeconds((long) Math.min(seconds.getAsDouble(), (double) now.getEpochSecond())));
        }
        Matcher parts = WRITTEN.matcher(text.strip());
        if (text.isBlank() || !parts.matches() || (parts.group(1) == null && parts.group(4) == null)) {
            return Optional.empty();
        }
        try {
            LocalTime time =
                    parts.group(4) == null ? LocalTime.MIDNIGHT : LocalTime.of(number(parts, 4), number(parts, 5));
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

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }
}
