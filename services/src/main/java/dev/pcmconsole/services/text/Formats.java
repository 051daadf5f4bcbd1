package dev.pcmconsole.services.text;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers, sizes and times for people. Unknown is always a dash. */
public final class Formats {
    public static final String UNKNOWN = "–";

    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter SECOND = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final Texts texts;
    private final Clock clock;

    Formats(Texts texts, Clock clock) {
        this.texts = texts;
        this.clock = clock;
    }

    public String text(@Nullable String value) {
        return value == null ? UNKNOWN : value;
    }

    public String number(@Nullable Number value) {
        if (value == null) {
            return UNKNOWN;
        }
        boolean whole = value.doubleValue() == Math.rint(value.doubleValue());
        // Most are small counts, and a format is parsed anew at each call.
        if (whole && Math.abs(value.doubleValue()) < 1000) {
            return Long.toString(value.longValue());
        }
        return whole
                ? String.format(Locale.ROOT, "%,d", value.longValue())
                : String.format(Locale.ROOT, "%,.1f", value.doubleValue());
    }

    public String quantity(@Nullable Number value, Unit unit) {
        if (value == null) {
            return UNKNOWN;
        }
        return switch (unit) {
            case COUNT -> number(value);
            case CODE -> value.toString();
            case SECONDS -> duration(Duration.ofSeconds(value.longValue()));
            case BYTES -> bytes(value.doubleValue());
            case BYTES_PER_SECOND -> bytes(value.doubleValue()) + "/s";
            case PERCENT -> Math.round(value.doubleValue()) + " %";
            case CELSIUS -> Math.round(value.doubleValue()) + " °C";
            case WATTS -> number(Math.round(value.doubleValue())) + " W";
            case RATE -> fine(value.doubleValue());
            case LATENCY ->
                value.doubleValue() > 0 && value.doubleValue() < 0.9995
                        ? fine(1000 * value.doubleValue()) + " ms"
                        : fine(value.doubleValue()) + " s";
            case FINE_PERCENT -> fine(value.doubleValue()) + " %";
        };
    }

    public String limit(@Nullable Limit limit, Unit unit) {
        return limit != null && limit.unlimited() ? texts.get("common.unlimited") : quantity(Limit.finite(limit), unit);
    }

    /** A field's value as one line of text. */
    public <R> String value(Field<R> field, R row) {
        if (field instanceof Field.Quantity<R> number) {
            return quantity(number.value().apply(row), number.unit());
        }
        if (field instanceof Field.Time<R> time) {
            return time(time.value().apply(row));
        }
        if (field instanceof Field.Choice<R, ?> choice) {
            return texts.word(choice.value().apply(row));
        }
        if (field instanceof Field.Flag<R> flag) {
            return flag.value().test(row) ? texts.get("common.yes") : texts.get("common.no");
        }
        if (field instanceof Field.OptionalFlag<R> flag && flag.plain(row) != null) {
            return Boolean.TRUE.equals(flag.value().apply(row)) ? texts.get("common.yes") : texts.get("common.no");
        }
        return text(field.plain(row));
    }

    /** The two largest units, as in "2 h 50 min". */
    public String duration(Duration length) {
        if (length.toDays() > 0) {
            return pair(texts.get("common.days", length.toDays()), length.toHoursPart(), "common.hours");
        }
        if (length.toHours() > 0) {
            return pair(texts.get("common.hours", length.toHours()), length.toMinutesPart(), "common.minutesPast");
        }
        if (length.toMinutes() > 0) {
            return texts.get("common.minutes", length.toMinutes());
        }
        return texts.get("common.seconds", length.toMillis() / 1000.0);
    }

    /** How long ago, without the word. A server's clock that runs ahead gives zero. */
    public String age(@Nullable Instant since) {
        return since == null
                ? UNKNOWN
                : duration(Duration.ofSeconds(
                        Math.max(0, Duration.between(since, clock.instant()).toSeconds())));
    }

    public String ago(@Nullable Instant since) {
        return since == null ? UNKNOWN : texts.get("common.ago", age(since));
    }

    public String time(@Nullable Instant time) {
        if (time == null) {
            return UNKNOWN;
        }
        ZonedDateTime local = time.atZone(clock.getZone());
        return local.toLocalDate().equals(LocalDate.now(clock))
                ? texts.get("common.today", MINUTE.format(local))
                : DATE.format(local);
    }

    public String fullTime(Instant time) {
        return FULL.format(time.atZone(clock.getZone()));
    }

    public String timeOfDay(Instant time, boolean withSeconds) {
        return (withSeconds ? SECOND : MINUTE).format(time.atZone(clock.getZone()));
    }

    /** The time now with its offset, as in "14:04:12 UTC+8". */
    public String wallClock() {
        Instant now = clock.instant();
        return timeOfDay(now, true) + " " + offsetAt(now);
    }

    /** A time that a reader in any zone understands, as in "2026-03-01 14:04:12 UTC+8". */
    public String zonedTime(Instant time) {
        return fullTime(time) + " " + offsetAt(time);
    }

    public ZoneId zone() {
        return clock.getZone();
    }

    private String offsetAt(Instant time) {
        return "UTC" + time.atZone(clock.getZone()).getOffset().getId().replaceAll("Z|:00$|(?<=[+-])0", "");
    }

    private String pair(String larger, int rest, String restKey) {
        return rest == 0 ? larger : larger + " " + texts.get(restKey, rest);
    }

    /** Two digits at least, so that a small figure does not read as none. */
    private String fine(double value) {
        if (value >= 10) {
            return number(Math.round(value));
        }
        return value > 0 && value < 0.01
                ? "<0.01"
                : BigDecimal.valueOf(value)
                        .setScale(value < 1 ? 2 : 1, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private String bytes(double count) {
        int power = 0;
        double scaled = count;
        while (Math.abs(scaled) >= 1024 && power < BYTE_UNITS.size() - 1) {
            scaled /= 1024;
            power++;
        }
        return number(scaled >= 100 ? Math.rint(scaled) : Math.rint(scaled * 10) / 10) + " " + BYTE_UNITS.get(power);
    }
}
