package dev.pcmconsole.services.demo.world;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The ways in which the coordinator writes times. An unset time is the empty string. */
public final class Times {
    private static final ZoneOffset CHINA = ZoneOffset.ofHours(8);
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private Times() {}

    public static String zoneless(long time) {
        return format(time, LOCAL);
    }

    public static String rfc3339(long time) {
        return format(time, DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    }

    /** A time limit as HH:MM:SS. */
    public static String wall(int minutes) {
        return twoDigits(minutes / 60) + ":" + twoDigits(minutes % 60) + ":00";
    }

    private static String twoDigits(int n) {
        return (n < 10 ? "0" : "") + n;
    }

    private static String format(long time, DateTimeFormatter format) {
        return time == 0 ? "" : format.format(Instant.ofEpochSecond(time).atOffset(CHINA));
    }
}
