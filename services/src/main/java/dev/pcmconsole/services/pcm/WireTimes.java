package dev.pcmconsole.services.pcm;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.services.system.Memo;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the coordinator's times and durations, which have no fixed format or unit. */
public final class WireTimes {
    /** RFC 3339, the same with a space or without a zone, and Go's own form, which ends in "+0800 CST". */
    private static final Pattern DATE_TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?) ?(Z|[+-]\\d\\d:?\\d\\d)?(?: .*)?");

    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,7})(?::(\\d\\d?))?(?::(\\d\\d?))?");

    /** As seconds this is the year 5138, and as milliseconds 1973. */
    private static final long SECONDS_END = 100_000_000_000L;

    private static final Memo<Optional<Limit>> WALL_TIMES = new Memo<>(WireTimes::parseWallTime);

    private WireTimes() {}

    /** Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their size. */
    public static @Nullable Instant epoch(long value) {
        if (value <= 0) {
            return null;
        }
        long perSecond = 1;
        while (value / perSecond >= SECONDS_END) {
            perSecond *= 1000;
        }
        return Instant.ofEpochSecond(value / perSecond, value % perSecond * (1_000_000_000 / perSecond));
    }

    /** An unset time is empty, or Go's zero time, or the start of 1970. */
    public static @Nullable Instant instant(String reported, ZoneId zone) {
        if (reported.isEmpty()) {
            return null;
        }
        Matcher parts = DATE_TIME.matcher(reported.strip());
        if (!parts.matches()) {
            return epoch(requireNonNullElse(WireValues.count(reported), 0L));
        }
        try {
            LocalDateTime local = localTime(parts.group(1), parts.group(2));
            ZoneId in = parts.group(3) == null ? zone : ZoneOffset.of(parts.group(3));
            return local.getYear() <= 1970 ? null : local.atZone(in).toInstant();
        } catch (DateTimeException impossible) {
            return null;
        }
    }

    /** A bare number is seconds. The other forms are Slurm's: {@code H:M:S}, {@code M:S} and {@code D-H[:M[:S]]}. */
    public static @Nullable Limit wallTime(String reported) {
        return WALL_TIMES.of(reported).orElse(null);
    }

    private static Optional<Limit> parseWallTime(String reported) {
        Limit limit = WireValues.limit(reported);
        Matcher clock = CLOCK.matcher(reported.strip());
        if (limit == null && clock.matches()) {
            boolean minutesFirst = clock.group(1) == null && clock.group(4) == null;
            long seconds = minutesFirst
                    ? part(clock, 2) * 60 + part(clock, 3)
                    : part(clock, 1) * 86_400 + part(clock, 2) * 3600 + part(clock, 3) * 60 + part(clock, 4);
            limit = new Limit(seconds);
        }
        return Optional.ofNullable(limit).filter(found -> found.value() != 0);
    }

    /** The pattern has checked the form, and the JDK's parser would take most of the time of reading a task. */
    private static LocalDateTime localTime(String date, String time) {
        LocalDate day = LocalDate.of(digits(date, 0, 4), digits(date, 5, 7), digits(date, 8, 10));
        return time.length() == 8
                ? day.atTime(digits(time, 0, 2), digits(time, 3, 5), digits(time, 6, 8))
                : day.atTime(LocalTime.parse(time));
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static long part(Matcher clock, int group) {
        return Long.parseLong(requireNonNullElse(clock.group(group), "0"));
    }
}
