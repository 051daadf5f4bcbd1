package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.Assignments;
import dev.pcmconsole.model.query.Quantities;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the figures of the submit form. What is empty or cannot be read is null. */
public final class TypedFigures {
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,5}):([0-5]\\d):([0-5]\\d)");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,7}(?:\\.\\d{1,3})?) ?([MGT])(?:i?B)?");
    private static final Duration LONGEST = Duration.ofDays(3650);

    private TypedFigures() {}

    static @Nullable Long count(String text, long least) {
        return text.matches("\\d{1,6}") && Long.parseLong(text) >= least ? Long.valueOf(text) : null;
    }

    /** With units, or as {@code [days-]h:mm:ss}. Schedulers disagree on what {@code 90} and {@code 1:30} mean. */
    public static @Nullable Duration time(String text) {
        Matcher clock = CLOCK.matcher(text);
        double seconds = clock.matches()
                ? ((part(clock, 1) * 24 + part(clock, 2)) * 60 + part(clock, 3)) * 60 + part(clock, 4)
                : Quantities.seconds(text).orElse(0);
        return seconds >= 1 && seconds <= LONGEST.toSeconds() ? Duration.ofSeconds(Math.round(seconds)) : null;
    }

    /** As sbatch reads it, so 8G is 8 GiB. It needs its unit, since a bare 8 would be 8 MiB. */
    static @Nullable Long mebibytes(String text) {
        Matcher size = SIZE.matcher(text);
        long amount = size.matches()
                ? (long) Math.ceil(
                        Double.parseDouble(size.group(1)) * Math.pow(1024, "mgt".indexOf(Names.lower(size.group(2)))))
                : 0;
        return amount > 0 ? amount : null;
    }

    static String clock(long seconds) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    static Assignments environment(String text) {
        return Assignments.parse(text, VARIABLE.asMatchPredicate());
    }

    private static double part(Matcher clock, int group) {
        return Long.parseLong(requireNonNullElse(clock.group(group), "0"));
    }
}
