package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Names;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with units, as people type them. */
public final class Quantities {
    private static final String NUMBER = "(\\d{1,18}(?:\\.\\d{1,18})?|\\.\\d{1,18})";
    private static final Pattern TIME_PART = Pattern.compile(" ?" + NUMBER + " ?(ms|min|sec|s|m|h|d|w)");
    private static final Pattern SCALED = Pattern.compile("(-?)" + NUMBER + " ?(?:([kmgtp])(i)?)?(b|%|°?c|w)?");

    private Quantities() {}

    /** A number in the unit's base. A bare number is taken to be in that base already. */
    public static OptionalDouble parse(String text, Unit unit) {
        String typed = Names.lower(text.strip());
        if ((unit == Unit.SECONDS || unit == Unit.LATENCY) && !typed.matches(NUMBER)) {
            return seconds(typed);
        }
        Matcher parts = SCALED.matcher(typed);
        if (!parts.matches() || (parts.group(5) != null && !suffixes(unit).contains(parts.group(5)))) {
            return OptionalDouble.empty();
        }
        int power = parts.group(3) == null ? 0 : "kmgtp".indexOf(parts.group(3)) + 1;
        double scale = Math.pow(parts.group(4) == null ? 1000 : 1024, power);
        return OptionalDouble.of(Double.parseDouble(parts.group(1) + parts.group(2)) * scale);
    }

    /** A length of time such as {@code 90s} or {@code 1h30m}. It needs its unit. */
    public static OptionalDouble seconds(String text) {
        String typed = Names.lower(text.strip());
        Matcher part = TIME_PART.matcher(typed);
        double total = 0;
        int at = 0;
        while (part.region(at, typed.length()).lookingAt()) {
            total += Double.parseDouble(part.group(1)) * secondsIn(part.group(2));
            at = part.end();
        }
        return at > 0 && at == typed.length() ? OptionalDouble.of(total) : OptionalDouble.empty();
    }

    private static double secondsIn(String unit) {
        return switch (unit) {
            case "ms" -> 0.001;
            case "m", "min" -> 60;
            case "h" -> 3600;
            case "d" -> 86_400;
            case "w" -> 604_800;
            default -> 1;
        };
    }

    private static Set<String> suffixes(Unit unit) {
        return switch (unit) {
            case BYTES, BYTES_PER_SECOND -> Set.of("b");
            case PERCENT, FINE_PERCENT -> Set.of("%");
            case CELSIUS -> Set.of("c", "°c");
            case WATTS -> Set.of("w");
            case COUNT, CODE, SECONDS, RATE, LATENCY -> Set.of();
        };
    }
}
